#include "library/answers/devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "chomp/error.hpp"
#include "solver/machine/limits.hpp"
#include "solver/sieve/cpu/cpu_backend.hpp"
#include "solver/sieve/gpu/gpu_backend.hpp"

namespace chomp {
namespace {

Choice with_cost(std::unique_ptr<Backend> backend, const Job& job) {
  Estimate cost = job.keep == Job::Keep::Byproducts ? backend->survey_cost(job.shape)
                                                    : backend->cost(job.shape, job.solved);
  if (job.keep != Job::Keep::Store && std::exchange(cost.disk_bytes, 0) > 0) {
    cost.memory_bytes += bytes_in_memory(job.shape);
  }
  return {std::move(backend), cost};
}

double memory_beside_blocks(const Job& job) {
  return std::max(0.0,
                  job.memory - (job.keep == Job::Keep::Store ? 0 : bytes_in_memory(job.shape)));
}

Choice on_cpu(const Job& job, std::string_view why) {
  const auto memory = static_cast<std::uint64_t>(memory_beside_blocks(job));
  Choice choice = with_cost(std::make_unique<CpuBackend>(job.threads, memory), job);
  choice.reason = fmt::format("solving on the CPU{}", why);
  return choice;
}

gpu::Budget budget_of(const Job& job, double card_bytes) {
  return {job.threads, job.keep == Job::Keep::Byproducts ? job.memory : memory_beside_blocks(job),
          card_bytes};
}

Choice on_gpu(const Job& job, const Device& device) {
  const std::shared_ptr<gpu::Card> card = gpu::open_card(device.number);
  const std::uint64_t free = card->free_bytes();
  const auto bytes = static_cast<double>(device.memory == 0 ? free : std::min(free, device.memory));
  Choice choice = with_cost(std::make_unique<gpu::GpuBackend>(card, budget_of(job, bytes)), job);
  choice.reason = "solving on " + card->name();
  if (!gpu::cards_are_tested()) {
    choice.reason += ", with code that has run only on an emulator: check the result";
    choice.is_untested = true;
  }
  return choice;
}

/// Opening a card takes a while, so this is asked first.
bool ample_gpu_would_pay(const Job& job, const Estimate& on_cpu) {
  if (!gpu::is_within_limits(job.shape)) return false;
  const gpu::Budget ample = budget_of(job, std::numeric_limits<double>::max());
  return gpu::estimate(job.shape.bounds(), job.solved, ample, job.keep != Job::Keep::Byproducts)
             .seconds < on_cpu.seconds;
}

bool fits(const Estimate& cost, double memory) {
  return cost.memory_bytes <= memory && cost.gpu_bytes <= cost.gpu_bytes_allowed;
}

}  // namespace

void require_usable(const Device& device) {
  if (device.kind == Device::Kind::Gpu) gpu::open_card(device.number);
}

Choice choose_backend(const Job& job, const Device& device) {
  if (device.kind == Device::Kind::Gpu) return on_gpu(job, device);
  if (device.kind == Device::Kind::Cpu) return on_cpu(job, "");
  if (!job.shape.is_box()) return on_cpu(job, ", since a GPU takes only boxes");
  Choice cpu = on_cpu(job, ", which is quicker than a GPU for this box");
  if (!ample_gpu_would_pay(job, cpu.cost)) return cpu;
  if (!gpu::cards_are_tested()) {
    return on_cpu(job, ": the GPU back end has run only on an emulator, so it is used on request");
  }
  try {
    Choice gpu = on_gpu(job, device);
    if (!fits(gpu.cost, job.memory)) return on_cpu(job, ": the box does not fit " + gpu.cost.gpu);
    const bool pays = gpu.cost.seconds < cpu.cost.seconds || !fits(cpu.cost, job.memory);
    return pays ? std::move(gpu) : std::move(cpu);
  } catch (const LimitError& error) {
    return on_cpu(job, fmt::format(", since {}", error.what()));
  }
}

double bytes_in_memory(const Shape& shape) {
  return cost::kMemoryPerStoredByte * cost::block_bytes(shape, shape.approximate_size());
}

void require_fit(const Shape& shape, const Estimate& cost, double memory) {
  if (!shape.size()) {
    throw LimitError(fmt::format("{} cannot be solved: its ranks need more than 63 bits ({})",
                                 to_string(shape), format_cost(cost)));
  }
  if (cost.gpu_bytes > cost.gpu_bytes_allowed) {
    throw LimitError(fmt::format("{} needs {}, but only {} may be used there", to_string(shape),
                                 format_cost(cost), format_bytes(cost.gpu_bytes_allowed)));
  }
  if (cost.memory_bytes > memory) {
    throw LimitError(fmt::format("{} needs {}, but the memory allowed is {}: {}", to_string(shape),
                                 format_cost(cost), format_bytes(memory),
                                 how_to_allow_more_memory()));
  }
}

void require_fit(const Shape& shape, const Estimate& cost, const Resources& resources,
                 const std::filesystem::path& store) {
  require_fit(shape, cost, static_cast<double>(resources.memory));
  require_disk(shape, cost, static_cast<double>(free_disk(store)), "at " + store.string());
}

void require_disk(const Shape& shape, const Estimate& cost, double bytes, std::string_view where) {
  if (cost.disk_bytes <= bytes) return;
  throw LimitError(fmt::format("{} needs {}, but only {} is free {}", to_string(shape),
                               format_cost(cost), format_bytes(bytes), where));
}

}  // namespace chomp
