"""Solving boards and shapes, and the tables of their boards."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _chomp
from ._calls import (Memory, Pair, Progress, Rows, Shape, Store, Threads, Time, board_text,
                     number_of, solver, text_or_empty)
from ._results import (Atlas, Board, BoardCount, Plan, PlannedReach, Reach, Search, SearchedBoard,
                       Summary)

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _lengths(rows: Iterable[SupportsIndex]) -> list[int]:
    return [number_of(length, "a row") for length in rows]


def solve(board: Shape, *, store: bool = True, db: Store = None, threads: Threads = None,
          memory: Memory = None, progress: Progress = None, device: str = "auto",
          device_memory: Memory = None) -> Summary:
    """Solves and stores every position that fits `board`. A stopped solve resumes.

    Without `store` it solves from nothing, and neither reads nor writes the store.
    """
    native = solver(db, threads, memory, progress, device, device_memory)
    text = board_text(board)
    return Summary(*native.solve(text, store),
                   None if _chomp.names_board(text) else _chomp.read_shape(text))


def plan(board: Shape, *, store: bool = True, disk: Memory = None, db: Store = None,
         threads: Threads = None, memory: Memory = None, device: str = "auto",
         device_memory: Memory = None) -> Plan:
    """The dry run of solve(). The limits may be those of another machine."""
    native = solver(db, threads, memory, None, device, device_memory)
    return Plan(*native.plan(board_text(board), store, text_or_empty(disk)))


def table(board: Shape, *, min_moves: int = 0, store: bool = True, db: Store = None,
          threads: Threads = None, memory: Memory = None, progress: Progress = None,
          device: str = "auto", device_memory: Memory = None) -> dict[Pair, list[Pair]]:
    """The winning openings of each board within `board`, solving first what is missing."""
    native = solver(db, threads, memory, progress, device, device_memory)
    boards = native.table(board_text(board), store)
    return {box: moves for box, moves in boards.items() if len(moves) >= min_moves}


def record(*, only_proved: bool = False) -> Atlas:
    """The openings that the project has solved and built in, or only those that it has proved."""
    return Atlas(Board(*box, moves) for box, moves in _chomp.recorded_openings().items()
                 if not only_proved or _chomp.is_proved_on_record(*box))


def atlas(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
          progress: Progress = None, device: str = "auto", device_memory: Memory = None) -> Atlas:
    """The same as table(), as a list."""
    native = solver(db, threads, memory, progress, device, device_memory)
    boards = native.table(board_text(board), True)
    return Atlas(Board(*box, moves) for box, moves in boards.items())


def count(board: Shape, *, store: bool = True, db: Store = None, threads: Threads = None,
          memory: Memory = None, progress: Progress = None, device: str = "auto",
          device_memory: Memory = None) -> list[BoardCount]:
    """The number of P-positions of each board within `board`, solving first what is missing."""
    native = solver(db, threads, memory, progress, device, device_memory)
    counts = native.count(board_text(board), store)
    return [BoardCount(*box, number) for box, number in counts.items()]


def p_positions(board: Shape, *, min_rows: Iterable[SupportsIndex] = (),
                max_rows: Iterable[SupportsIndex] = (), db: Store = None, threads: Threads = None,
                memory: Memory = None, progress: Progress = None, device: str = "auto",
                device_memory: Memory = None) -> Iterator[Rows]:
    """Iterates over the P-positions that fit `board`, solving first what is missing.

    `min_rows` and `max_rows` bound the lengths of the first rows.
    """
    native = solver(db, threads, memory, progress, device, device_memory)
    batches = native.p_positions(board_text(board), _lengths(min_rows), _lengths(max_rows))
    return (rows for batch in iter(batches.next, []) for rows in batch)


def p_positions_array(board: Shape, *, min_rows: Iterable[SupportsIndex] = (),
                      max_rows: Iterable[SupportsIndex] = (), db: Store = None,
                      threads: Threads = None, memory: Memory = None, progress: Progress = None,
                      device: str = "auto", device_memory: Memory = None) -> "NDArray[Any]":
    """The same as one NumPy array of int32, with a line for each position, padded with zeros."""
    import numpy  # Nothing else needs it.

    native = solver(db, threads, memory, progress, device, device_memory)
    text = board_text(board)
    batches = native.p_positions(text, _lengths(min_rows), _lengths(max_rows))
    packed = bytearray()
    for batch in iter(batches.next_packed, b""):
        packed += batch
    return numpy.frombuffer(packed, numpy.int32).reshape(-1, len(_chomp.read_shape(text)))


def search(rows: int | str, *, positions: float | None = None, time: Time = None,
           disk: Memory = None, min_moves: int = 0, keep: bool = False, prove: bool = False,
           found: Callable[[SearchedBoard], object] | None = None, db: Store = None,
           threads: Threads = None, memory: Memory = None, progress: Progress = None,
           device: str = "auto", device_memory: Memory = None) -> Search:
    """Goes through the boards with `rows` rows, like 11 or "6-14", within a budget. It resumes.

    `found` gets each board as soon as it is known, or with `prove` as soon as it is proved.
    """
    native = solver(db, threads, memory, progress, device, device_memory)
    boards = Search()

    def report(line: tuple[int, int, list[Pair], int, str]) -> None:
        board = SearchedBoard(*line)
        if len(board.winning_moves) >= min_moves:
            boards.append(board)
            if found is not None:
                found(board)

    reach = native.search(str(rows), text_or_empty(positions), text_or_empty(time),
                          text_or_empty(disk), keep, prove, False, report)
    boards.sort()
    boards.reach = [Reach(*line[:3]) for line in reach]
    return boards


def plan_search(rows: int | str, *, positions: float | None = None, time: Time = None,
                disk: Memory = None, keep: bool = False, prove: bool = False, db: Store = None,
                threads: Threads = None, memory: Memory = None, device: str = "auto",
                device_memory: Memory = None) -> list[PlannedReach]:
    """The dry run of search(). The limits may be those of another machine."""
    native = solver(db, threads, memory, None, device, device_memory)
    reach = native.search(str(rows), text_or_empty(positions), text_or_empty(time),
                          text_or_empty(disk), keep, prove, True, None)
    return [PlannedReach(*line) for line in reach]
