"""Questions about positions."""

from collections.abc import Iterable

from ._calls import (Memory, Pair, Progress, Shape, Store, Threads, Time, board_text, rows_of,
                     rows_of_each, solver, text_or_empty)
from ._results import Answer, BoardGrundy, BoardRemoteness, Reply, Turn


def query(position: Shape, *, time: Time = None, db: Store = None, threads: Threads = None,
          memory: Memory = None, progress: Progress = None) -> Answer:
    """The outcome and all winning moves. It never creates or changes a store.

    It also computes, in memory, what takes up to `time`: seconds, or text like "10min".
    """
    return query_all([position], time=time, db=db, threads=threads, memory=memory,
                     progress=progress)[0]


def query_all(positions: Iterable[Shape], *, time: Time = None, db: Store = None,
              threads: Threads = None, memory: Memory = None,
              progress: Progress = None) -> list[Answer]:
    """The same for many positions. The time is for each."""
    native = solver(db, threads, memory, progress)
    return [Answer(*native.query(rows, text_or_empty(time))) for rows in rows_of_each(positions)]


def fill_row(pattern: str, *, time: Time = None, db: Store = None, threads: Threads = None,
             memory: Memory = None, progress: Progress = None) -> Answer:
    """Searches for the length of the open row that makes "?,7,4,2" or "11,7,?" a P-position.

    The answer is that position. If it is N, no length makes one.
    """
    return Answer(*solver(db, threads, memory, progress).fill_row(pattern, text_or_empty(time)))


def turn_at(position: Shape, *, db: Store = None, threads: Threads = None,
            memory: Memory = None) -> Turn:
    """The move that the engine of `chomp play` makes."""
    return Turn(*solver(db, threads, memory).turn_at(rows_of(position)))


def line(position: Shape, *, shortest: bool = False, db: Store = None, threads: Threads = None,
         memory: Memory = None, progress: Progress = None) -> list[Turn]:
    """A perfect game to the poison. With `shortest`, the winner hurries and the loser delays."""
    native = solver(db, threads, memory, progress)
    return [Turn(*turn) for turn in native.line(rows_of(position), shortest)]


def strategy(position: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
             progress: Progress = None) -> list[Reply]:
    """The winning replies to each move from a P-position."""
    native = solver(db, threads, memory, progress)
    return [Reply(move, left[0], left[2] or [])
            for move, left in native.strategy(rows_of(position))]


def grundy(position: Shape, *, threads: Threads = None, memory: Memory = None,
           progress: Progress = None) -> int:
    """The Grundy value. The poison alone has 0."""
    native = solver(None, threads, memory, progress)
    return native.grundy([rows_of(position)])[0]


def grundy_values(positions: Iterable[Shape], *, threads: Threads = None, memory: Memory = None,
                  progress: Progress = None) -> list[int]:
    """The same for many positions, much faster than one by one."""
    native = solver(None, threads, memory, progress)
    return native.grundy(rows_of_each(positions))


def grundy_boards(board: Shape, *, threads: Threads = None, memory: Memory = None,
                  progress: Progress = None) -> list[BoardGrundy]:
    """The same for each board within `board`."""
    native = solver(None, threads, memory, progress)
    values = native.grundy_table(board_text(board))
    return [BoardGrundy(*box, value) for box, value in values.items()]


def remoteness(position: Shape, *, threads: Threads = None, memory: Memory = None,
               progress: Progress = None) -> int:
    """The moves to the end, when the winner hurries and the loser delays."""
    native = solver(None, threads, memory, progress)
    return native.remoteness([rows_of(position)])[0]


def remoteness_values(positions: Iterable[Shape], *, threads: Threads = None, memory: Memory = None,
                      progress: Progress = None) -> list[int]:
    """The same for many positions, much faster than one by one."""
    native = solver(None, threads, memory, progress)
    return native.remoteness(rows_of_each(positions))


def remoteness_boards(board: Shape, *, threads: Threads = None, memory: Memory = None,
                      progress: Progress = None) -> list[BoardRemoteness]:
    """The same for each board within `board`."""
    native = solver(None, threads, memory, progress)
    values = native.remoteness_table(board_text(board))
    return [BoardRemoteness(*box, value) for box, value in values.items()]


def grundy_table(board: Shape, *, threads: Threads = None, memory: Memory = None,
                 progress: Progress = None) -> dict[Pair, int]:
    """The same as grundy_boards(), as a dict."""
    native = solver(None, threads, memory, progress)
    return native.grundy_table(board_text(board))
