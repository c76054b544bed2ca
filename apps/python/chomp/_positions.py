"""Questions about positions."""

from collections.abc import Iterable

from ._calls import (Memory, Pair, Progress, Shape, Store, Threads, rows_of, rows_of_each, shape_of,
                     solver)
from ._results import Answer, BoardGrundy, BoardRemoteness, Reply, Turn


def query(position: Shape, *, db: Store = None, threads: Threads = None,
          memory: Memory = None) -> Answer:
    """The outcome and all winning moves. It never creates or changes a store."""
    return query_all([position], db=db, threads=threads, memory=memory)[0]


def query_all(positions: Iterable[Shape], *, db: Store = None, threads: Threads = None,
              memory: Memory = None, progress: Progress = None) -> list[Answer]:
    """The same for many positions."""
    native = solver(db, threads, memory, progress)
    answers = []
    for rows in rows_of_each(positions):
        outcome, moves, source, remedy, known, reason = native.query(rows)
        answers.append(Answer(rows, outcome, None if remedy else moves, source, remedy or None,
                              known or None, reason or None))
    return answers


def line(position: Shape, *, shortest: bool = False, db: Store = None, threads: Threads = None,
         memory: Memory = None, progress: Progress = None) -> list[Turn]:
    """A perfect game to the poison. With `shortest`, the winner hurries and the loser delays."""
    native = solver(db, threads, memory, progress)
    return [Turn(*turn) for turn in native.line(rows_of(position), shortest)]


def strategy(position: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
             progress: Progress = None) -> list[Reply]:
    """The winning replies to each move from a P-position."""
    native = solver(db, threads, memory, progress)
    return [Reply(move, *left) for move, left in native.strategy(rows_of(position))]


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
    values = native.grundy_table(shape_of(board))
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
    values = native.remoteness_table(shape_of(board))
    return [BoardRemoteness(*box, value) for box, value in values.items()]


def grundy_table(board: Shape, *, threads: Threads = None, memory: Memory = None,
                 progress: Progress = None) -> dict[Pair, int]:
    """The same as grundy_boards(), as a dict."""
    native = solver(None, threads, memory, progress)
    return native.grundy_table(shape_of(board))
