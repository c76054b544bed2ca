"""Verifying and checking. A wrong value is a result, and not an exception."""

import os
from typing import SupportsIndex

from ._calls import (Memory, Progress, Shape, Store, Threads, board_text, number_of, rows_of,
                     solver)
from ._chomp import InputError
from ._results import Check, FileReport, Finding, Verdict


def verify(*claims: str, long: bool = False, threads: Threads = None, memory: Memory = None,
           progress: Progress = None) -> list[Verdict]:
    """Recomputes the named published results. With no names: the quick ones, or all if `long`."""
    native = solver(None, threads, memory, progress)
    return [Verdict(*claim, *verdict) for claim, verdict in native.verify(list(claims), long)]


def verify_file(path: str | os.PathLike[str], *, kind: str | None = None, notation: str = "rows",
                columns: str = "", rows: SupportsIndex | None = None, squares: bool = False,
                complete: Shape | None = None, min_moves: SupportsIndex = 1,
                zero_based: bool = False, transpose: bool = False, bite_size: bool = False,
                poison: str = "top-left", db: Store = None, threads: Threads = None,
                memory: Memory = None, progress: Progress = None) -> FileReport:
    """Checks a table of any kind. The options are those of `chomp verify --file`."""
    native = solver(db, threads, memory, progress)
    if rows is not None and (squares or number_of(rows, "rows") == 0):
        raise InputError("give either squares, or rows of at least 1")
    report = native.verify_file(
        os.fsencode(path), kind, notation, columns,
        0 if squares else None if rows is None else number_of(rows, "rows"), zero_based, transpose,
        poison, bite_size, None if complete is None else board_text(complete),
        number_of(min_moves, "min_moves"))
    return FileReport(*report[:5], [Finding(*line) for line in report[5]], *report[6:])


def check(*, samples: SupportsIndex = 1000, seed: SupportsIndex = 1, full: bool = False,
          time: float | str = 60, db: Store = None, threads: Threads = None,
          memory: Memory = None, progress: Progress = None) -> list[Check]:
    """Checks the store's bytes and samples, and proves what `time` allows, or all if `full`."""
    native = solver(db, threads, memory, progress)
    lines = native.check(number_of(samples, "samples", 24), number_of(seed, "seed", 64), full,
                         str(time))
    return [Check(*line) for line in lines]


def check_position(position: Shape, *, db: Store = None, threads: Threads = None,
                   memory: Memory = None, progress: Progress = None) -> Check:
    """Re-derives a stored position, its children and the replies to its winning moves."""
    native = solver(db, threads, memory, progress)
    return Check(*native.check_position(rows_of(position)))


def check_transposed(board: Shape, *, db: Store = None, threads: Threads = None,
                     memory: Memory = None, progress: Progress = None) -> Check:
    """Compares a stored board or shape with a second solve, of its transpose."""
    native = solver(db, threads, memory, progress)
    return Check(*native.check_transposed(board_text(board)))
