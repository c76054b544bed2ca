// Writing lines of perfect play and strategies. As text, each starts with a drawing.
#pragma once

#include "chomp/answer.hpp"
#include "chomp/tables.hpp"
#include "io/write/records.hpp"

namespace chomp::io {

/// A record for each turn. In the last, the poison is left and there is no move.
class LineWriter {
 public:
  LineWriter(Output output, const Answer& start);

  void write(const Turn& turn);
  void finish();

 private:
  Output output_;
  RecordWriter records_;
  int turns_ = 0;
};

/// A record for each move from a P-position; in TSV, for each winning reply to it.
class StrategyWriter {
 public:
  StrategyWriter(Output output, const Position& start);

  void write(Bite bite, const Answer& result);
  void finish() { records_.finish(); }

 private:
  Output output_;
  Position start_;
  RecordWriter records_;
};

}  // namespace chomp::io
