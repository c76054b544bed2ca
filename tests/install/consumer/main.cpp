#include <chomp/chomp.hpp>
#include <iostream>

int main() {
  try {
    const chomp::Solver solver;
    std::cout << to_string(solver.table({8, 10})[{8, 10}]) << '\n';
    std::cout << to_string(solver.query(chomp::Position({3, 2})).outcome) << '\n';
    std::cout << solver.solve({6, 13}).p_positions << '\n';
    static_cast<void>(solver.solve({40, 40}));
  } catch (const chomp::LimitError&) {
    std::cout << "out of reach\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
