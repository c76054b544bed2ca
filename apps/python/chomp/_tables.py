"""Counts by cells and by winning moves, and periods."""

from collections.abc import Iterable
from typing import SupportsIndex

from . import _chomp
from ._calls import Memory, Progress, Shape, Threads, board_text, number_of, solver, text_of
from ._chomp import InputError
from ._results import Atlas, Board, CellCount, MoveCount, Period, PositionMoves, Sheet


def _scope(board: Shape | None, cells: SupportsIndex | None) -> tuple[str | None, int]:
    if board is not None and cells is None:
        return board_text(board), 0
    if board is None and cells is not None:
        return None, number_of(cells, "cells")
    raise InputError("give either a board or cells")


def _periods(lines: list[tuple[list[int], int, int | None, int | None, list[int]]]) -> list[Period]:
    return [Period(tuple(line[0]), *line[1:]) for line in lines]


def count_by_cells(cells: SupportsIndex, *, threads: Threads = None, memory: Memory = None,
                   progress: Progress = None) -> list[CellCount]:
    """The positions and P-positions of each number of cells from 1 to `cells`."""
    native = solver(None, threads, memory, progress)
    return [CellCount(*line) for line in native.count_by_cells(number_of(cells, "cells"))]


def stats(board: Shape | None = None, *, cells: SupportsIndex | None = None, by_cells: bool = False,
          threads: Threads = None, memory: Memory = None,
          progress: Progress = None) -> list[MoveCount]:
    """How many positions have 0, 1, 2... winning moves: within `board`, or of at most `cells`."""
    native = solver(None, threads, memory, progress)
    lines = native.stats(*_scope(board, cells), by_cells)
    return [MoveCount(line[0] or None, *line[1:]) for line in lines]


def with_moves(min_moves: SupportsIndex, board: Shape | None = None, *,
               cells: SupportsIndex | None = None, threads: Threads = None, memory: Memory = None,
               progress: Progress = None) -> list[PositionMoves]:
    """Those of the same positions that have at least `min_moves` winning moves."""
    native = solver(None, threads, memory, progress)
    lines = native.with_moves(*_scope(board, cells), number_of(min_moves, "min_moves"))
    return [PositionMoves(*line) for line in lines]


def periods(lower_rows: Iterable[Shape], *, threads: Threads = None, memory: Memory = None,
            progress: Progress = None) -> list[Period]:
    """The period for each choice of the rows below the second, like ["4,2", (8, 3)]."""
    native = solver(None, threads, memory, progress)
    if isinstance(lower_rows, str):
        raise TypeError("this takes a list of cases, and not one")
    return _periods(native.periods([_chomp.read_lower_rows(text_of(rows) or "0")
                                    for rows in lower_rows]))


def periods_within(board: Shape, *, threads: Threads = None, memory: Memory = None,
                   progress: Progress = None) -> list[Period]:
    """The same for all lower rows that fit `board`."""
    native = solver(None, threads, memory, progress)
    return _periods(native.periods_within(board_text(board)))


def three_rows(up_to: SupportsIndex, *, threads: Threads = None, memory: Memory = None,
               progress: Progress = None) -> list[Period]:
    """The same for each third row from 0 on, with no rows below it."""
    native = solver(None, threads, memory, progress)
    return _periods(native.three_rows(number_of(up_to, "up_to")))


def three_row_openings(up_to: SupportsIndex, *, threads: Threads = None, memory: Memory = None,
                       progress: Progress = None) -> Atlas:
    """The winning openings of 3x1 to 3x`up_to`, by the same method."""
    boards = solver(None, threads, memory, progress).three_row_openings(number_of(up_to, "up_to"))
    return Atlas(Board(*box, moves) for box, moves in boards.items())


def three_row_sheet(third_row: SupportsIndex, *, threads: Threads = None,
                    memory: Memory = None) -> Sheet:
    """The P-positions with that third row, and the positions that shorter ones rule out."""
    return Sheet(*solver(None, threads, memory).three_row_sheet(number_of(third_row, "third_row")))


def three_row_sequence(name: str, up_to: SupportsIndex, *, threads: Threads = None,
                       memory: Memory = None, progress: Progress = None) -> list[int]:
    """The terms 0 to `up_to` of one of the OEIS sequences "A029899" to "A029902"."""
    native = solver(None, threads, memory, progress)
    return native.three_row_sequence(name, number_of(up_to, "up_to"))
