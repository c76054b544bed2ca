#!/usr/bin/env python3
"""Proves a list of Chomp P-positions right or wrong, from the rules alone.

    check_certificate.py FILE [ROWSxCOLS | ROW,LENGTHS]

FILE is what `chomp export` writes, as TSV or JSON; - is standard input. Without a board or shape,
the smallest board that holds the list is taken. The list is right exactly when

    a position is listed  <=>  none of its moves leads to a listed position

holds for every position within it, by induction on the number of cells. The exit code is 0 if
it is right, 1 if it is wrong and 2 if it cannot be read. Expect 100,000 positions a second.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import accumulate

Position = tuple[int, ...]  # Row lengths, longest first, with no empty rows.
MAX_POSITIONS = 10**9


def trimmed(rows: Iterable[int]) -> Position:
    return tuple(length for length in rows if length > 0)


def children(position: Position) -> Iterator[Position]:
    """A bite cuts one row, and all below it, to a shorter length. The poison is never bitten."""
    for row, length in enumerate(position):
        for kept in range(1 if row == 0 else 0, length):
            yield position[:row] + trimmed(min(kept, other) for other in position[row:])


def within(shape: Position) -> Iterator[Position]:
    """Depth first, since a shape may have more rows than Python can nest calls."""
    stack: list[Position] = [()]
    while stack:
        yield (position := stack.pop())
        if len(position) < len(shape):
            longest = min((shape[len(position)], *position[-1:]))
            stack.extend((*position, length) for length in range(1, longest + 1))


def size(shape: Position) -> int:
    no_wider = [1]  # For each width, the ways to fill the rows below.
    for length in reversed(shape):
        no_wider = list(accumulate(no_wider + no_wider[-1:] * (length + 1 - len(no_wider))))
        if no_wider[-1] > MAX_POSITIONS:
            break
    return no_wider[-1]


def parse_shape(text: str) -> Position:
    """A board, or row lengths such as 30,2,1^25."""
    runs = re.sub(r"^(\d+) *[xX×] *(\d+)$", r"\2^\1", text).split(",")
    shape: list[int] = []
    for run in runs:
        if not (found := re.fullmatch(r" *(\d{1,6})(?:\^(\d{1,6}))? *", run)):
            raise ValueError(f"'{text}' is no board like 8x10, and no shape like 30,2,1^25")
        shape += [int(found[1])] * int(found[2] or 1)
    if shape != sorted(shape, reverse=True):
        raise ValueError("the rows of a shape must not grow")
    return trimmed(shape)


def first_fault(listed: set[Position], shape: Position) -> str | None:
    for position in listed:
        if len(position) > len(shape) or any(row > most for row, most in zip(position, shape)):
            return f"{position} does not fit"
    for position in within(shape):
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
        if not cells or (not listed and not re.search(r"\b\d", " ".join(cells))):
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
        if len(words) not in (1, 2):
            raise ValueError("usage: check_certificate.py FILE [ROWSxCOLS | ROW,LENGTHS]")
        with open(0 if words[0] == "-" else words[0], encoding="utf-8-sig") as file:
            listed = read(file)
        name = words[1] if len(words) == 2 else f"{max(map(len, listed))}x{max(listed)[0]}"
        shape = parse_shape(name)
        if size(shape) > MAX_POSITIONS:
            raise ValueError(f"{name} has over {MAX_POSITIONS:,} positions")
    except (OSError, ValueError, LookupError, TypeError) as error:
        print(error, file=sys.stderr)
        return 2
    if fault := first_fault(listed, shape):
        print(f"wrong: {fault}")
        return 1
    print(f"right: these {len(listed)} positions are exactly the P-positions of {name}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
