#include "chomp/device.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <string>

#include "chomp/error.hpp"

namespace chomp {

Device Device::parse(std::string_view name) {
  const std::string word = boost::to_lower_copy(std::string(name));
  if (word == "auto") return {Kind::Auto};
  if (word == "cpu") return {Kind::Cpu};
  if (word == "gpu") return {Kind::Gpu};
  if (word.starts_with("gpu:")) {
    std::uint16_t number = 0;
    const char* const end = word.data() + word.size();
    const auto read = std::from_chars(word.data() + 4, end, number);
    if (read.ec == std::errc{} && read.ptr == end) return {Kind::Gpu, number};
  }
  throw InputError("the device must be auto, cpu, gpu, or gpu:N with N counted from 0");
}

}  // namespace chomp
