#!/usr/bin/env python3
"""Proves a list of Chomp P-positions right or wrong, from the rules alone.

    check_certificate.py FILE [ROWSxCOLS]

FILE is what `chomp export` writes, as TSV or JSON; - is standard input. Without a board, the
smallest one that holds the list is taken. The list is right exactly when

    a position is listed  <=>  none of its moves leads to a listed position

holds for every position of the board, by induction on the number of cells. The exit code is 0 if
it is right, 1 if it is wrong and 2 if it cannot be read. Expect 100,000 positions a second.
"""

import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

Position = tuple[int, ...]  # Row lengths, longest first, with no empty rows.
MAX_POSITIONS = 10**9


def trimmed(rows: Iterable[int]) -> Position:
    return tuple(length for length in rows if length > 0)


def children(position: Position) -> Iterator[Position]:
    """A bite cuts one row, and all below it, to a shorter length. The poison is never bitten."""
    for row, length in enumerate(position):
        for kept in range(1 if row == 0 else 0, length):
            yield position[:row] + trimmed(min(kept, other) for other in position[row:])


def first_fault(listed: set[Position], rows: int, cols: int) -> str | None:
    for position in listed:
        if len(position) > rows or position[0] > cols:
            return f"{position} does not fit the board"
    for lengths in combinations_with_replacement(range(cols + 1), rows):
        position = trimmed(reversed(lengths))
        target = next((child for child in children(position) if child in listed), None)
        if position in listed and target:
            return f"{position} is listed, but has a move to the listed {target}"
        if position and position not in listed and not target:
            return f"{position} is not listed, but has no move to a listed position"
    return None


def read(lines: Iterable[str]) -> set[Position]:
    listed: set[Position] = set()
    for number, line in enumerate(lines, 1):
        cells = re.findall(r'[^\s,;"]+', line.partition("#")[0])
        if line.startswith("{"):
            cells = [str(length) for length in json.loads(line)["position"]]
        if not cells or (not listed and not any(cell.isdecimal() for cell in cells)):
            continue  # An empty line, or a header.
        rows = [int(cell) if cell.isdecimal() else -1 for cell in cells]
        if rows[0] < 1 or rows[-1] < 0 or rows != sorted(rows, reverse=True):
            raise ValueError(f"line {number} is not a position: whole numbers, longest first")
        listed.add(trimmed(rows))
    if not listed:
        raise ValueError("the file lists no position")
    return listed


def main(words: list[str]) -> int:
    try:
        board = re.fullmatch(r"(\d+) *[xX×] *(\d+)", words[-1]) if len(words) == 2 else None
        if len(words) != 1 and not board:
            raise ValueError("usage: check_certificate.py FILE [ROWSxCOLS]")
        with open(0 if words[0] == "-" else words[0], encoding="utf-8-sig") as file:
            listed = read(file)
        rows = int(board[1]) if board else max(map(len, listed))
        cols = int(board[2]) if board else max(listed)[0]
        if min(rows, cols) > 20 or math.comb(rows + cols, rows) > MAX_POSITIONS:
            raise ValueError(f"{rows}x{cols} has over {MAX_POSITIONS:,} positions")
    except (OSError, ValueError, LookupError, TypeError) as error:
        print(error, file=sys.stderr)
        return 2
    if fault := first_fault(listed, rows, cols):
        print(f"wrong: {fault}")
        return 1
    print(f"right: these {len(listed)} positions are exactly the P-positions of {rows}x{cols}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
