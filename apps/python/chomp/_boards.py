"""Solving boards and shapes, and the tables of their boards."""

from collections.abc import Callable, Iterator

from . import _chomp
from ._calls import (Memory, Pair, Progress, Rows, Shape, Store, Threads, board_text, shape_of,
                     solver)
from ._results import Atlas, Board, BoardCount, Reach, Search, SearchedBoard, Summary


def solve(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
          progress: Progress = None, device: str = "auto", device_memory: Memory = None) -> Summary:
    """Solves and stores every position that fits `board`. A stopped solve resumes."""
    native = solver(db, threads, memory, progress, device, device_memory)
    text = board_text(board)
    shape = shape_of(text)
    return Summary(*native.solve(shape), None if _chomp.names_board(text) else shape)


def table(board: Shape, *, min_moves: int = 0, db: Store = None, threads: Threads = None,
          memory: Memory = None, progress: Progress = None, device: str = "auto",
          device_memory: Memory = None) -> dict[Pair, list[Pair]]:
    """The winning openings of each board within `board`, solving first what is missing."""
    native = solver(db, threads, memory, progress, device, device_memory)
    boards = native.table(shape_of(board))
    return {box: moves for box, moves in boards.items() if len(moves) >= min_moves}


def atlas(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
          progress: Progress = None, device: str = "auto", device_memory: Memory = None) -> Atlas:
    """The same as table(), as a list."""
    native = solver(db, threads, memory, progress, device, device_memory)
    return Atlas(Board(*box, moves) for box, moves in native.table(shape_of(board)).items())


def count(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
          progress: Progress = None, device: str = "auto",
          device_memory: Memory = None) -> list[BoardCount]:
    """The number of P-positions of each board within `board`, solving first what is missing."""
    native = solver(db, threads, memory, progress, device, device_memory)
    return [BoardCount(*box, number) for box, number in native.count(shape_of(board)).items()]


def p_positions(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
                progress: Progress = None, device: str = "auto",
                device_memory: Memory = None) -> Iterator[Rows]:
    """Iterates over the P-positions that fit `board`, solving first what is missing."""
    native = solver(db, threads, memory, progress, device, device_memory)
    batches = native.p_positions(shape_of(board))
    return (rows for batch in iter(batches.next, []) for rows in batch)


def search(rows: int | str, *, positions: float | None = None, time: float | str | None = None,
           disk: Memory = None, min_moves: int = 0, keep: bool = False,
           found: Callable[[SearchedBoard], object] | None = None, db: Store = None,
           threads: Threads = None, memory: Memory = None, progress: Progress = None,
           device: str = "auto", device_memory: Memory = None) -> Search:
    """Goes through the boards with `rows` rows, like 11 or "6-14", within a budget. It resumes.

    `found` gets each board as soon as it is known.
    """
    native = solver(db, threads, memory, progress, device, device_memory)
    boards = Search()

    def report(line: tuple[int, int, list[Pair], int, str]) -> None:
        board = SearchedBoard(*line)
        if len(board.winning_moves) >= min_moves:
            boards.append(board)
            if found is not None:
                found(board)

    def text(limit: object) -> str:
        return "" if limit is None else str(limit)

    reach = native.search(str(rows), text(positions), text(time), text(disk), keep, report)
    boards.sort()
    boards.reach = [Reach(*line) for line in reach]
    return boards
