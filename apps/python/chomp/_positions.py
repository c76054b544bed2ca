"""Questions about positions."""

from collections.abc import Iterable

from . import _chomp
from ._calls import (Memory, Pair, Progress, Shape, Store, Threads, board_text, rows_of,
                     rows_of_each, solver, text_of)
from ._results import Answer, BoardGrundy, BoardRemoteness, Reply, Turn


def query(position: Shape, *, db: Store = None, threads: Threads = None,
          memory: Memory = None) -> Answer:
    """The outcome and all winning moves. It never creates or changes a store."""
    return query_all([position], db=db, threads=threads, memory=memory)[0]


def query_all(positions: Iterable[Shape], *, db: Store = None, threads: Threads = None,
              memory: Memory = None, progress: Progress = None) -> list[Answer]:
    """The same for many positions."""
    native = solver(db, threads, memory, progress)
    return [Answer(*native.query(rows)) for rows in rows_of_each(positions)]


def first_row(lower_rows: Shape, *, db: Store = None, threads: Threads = None,
              memory: Memory = None, progress: Progress = None) -> Answer:
    """Searches for the first row that makes a P-position above `lower_rows`, or in "?,7,4,2".

    The answer is that position. If it is N, no first row makes a P-position.
    """
    native = solver(db, threads, memory, progress)
    text = text_of(lower_rows)
    rows = _chomp.read_open_position(text)
    return Answer(*native.first_row(_chomp.read_lower_rows(text or "0") if rows is None else rows))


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
