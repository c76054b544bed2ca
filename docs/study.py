"""Which small boards have several winning openings, and is one of them a quicker win?"""

from pathlib import Path

import chomp


def after(board: chomp.SearchedBoard, row: int, col: int) -> list[int]:
    return [board.cols] * (row - 1) + [col - 1] * (board.rows - row + 1)


found = chomp.search("4-12", positions=5.5e6, min_moves=2)
print("rows cols  moves to the end, after each opening")
for board in found:
    left = chomp.remoteness_values(after(board, *move) for move in board.winning_moves)
    print(f"{board.rows:4} {board.cols:4} ", dict(zip(board.winning_moves, left)))

smallest = min(found, key=lambda board: board.rows * board.cols)
name = f"{smallest.rows}x{smallest.cols}"
chomp.solve(name)
print(f"The smallest is {name}. It obeys the rules: {chomp.check_position(name).passed}")
Path("smallest.svg").write_text(chomp.query(name)._repr_svg_() or "")
