#include "chomp/analysis/solved_box.hpp"

namespace chomp {

bool SolvedBox::is_held() const {
  return Box{table->rows(), widest_within(table->rows(), table->solved())}.contains(part);
}

std::optional<SolvedBox> SolvedBox::find(const Tables& tables, Box box) {
  std::optional<SolvedBox> best;
  const auto ranks = [](const SolvedBox& cover) {
    return box_size({cover.table->rows(), cover.part.cols});
  };
  const auto consider = [&](const SolvedBox& cover) {
    if (cover.is_held() && (!best || ranks(cover) < ranks(*best))) best = cover;
  };
  for (const auto& table : tables) {
    consider({box, table, box});
    consider({box, table, box.transposed(), true});
    if (box.rows == box.cols) consider({box, table, sieved_part(box), false, true});
  }
  return best;
}

}  // namespace chomp
