// The structure of three-row Chomp. Each function throws LimitError at once if it would need third
// rows past kMaxThirdRow, or more than the memory allowed.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "chomp/tables.hpp"
#include "solver/three_rows/three_rows.hpp"

namespace chomp {

inline constexpr int kMaxThirdRow = 1'000'000;

using three_rows::ThirdRow;

/// What is printed of `row`, which is that of these lower rows.
Period period_of(std::vector<int> lower_rows, const ThirdRow& row);

/// Only throws, if third rows up to `last` are out of reach.
void require_third_rows(int last, const Resources& resources);

void for_each_third_row(int last, const std::function<void(const ThirdRow&)>& visit,
                        const Resources& resources);

/// Element n holds all winning openings of 3xn, for n up to `last`.
std::vector<std::vector<Bite>> three_row_openings(int last, const Resources& resources);

ThreeRowSheet three_row_sheet(int third_row, const Resources& resources);

/// The terms 0 to `last` of "A029899", "A029900", "A029901" or "A029902".
std::vector<std::uint64_t> three_row_sequence(const std::string& name, int last,
                                              const Resources& resources);

}  // namespace chomp
