"""An exhaustive solver of the game Chomp.

A board is "8x10" or (8, 10). A position is its row lengths, longest first, as numbers or as any
text that the chomp program takes. A move is (row, col), with the poison at (1, 1).

Wherever a board is taken, a shape may stand, written like a position. Two numbers always mean a
board there, so give a shape of two rows as text: "10,8".

Every call releases the GIL and stops on Ctrl-C. `db` is the store, by default $CHOMP_DB or else
./chomp.db. `memory` bounds what a call may use, in bytes or as text like "4G". `device` is
what a board is solved on: "auto", "cpu", "gpu" or "gpu:N". `device_memory` bounds the GPU's share.
"""

import functools
import operator
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import SupportsIndex

from . import _chomp
from ._chomp import Error, InputError, LimitError, StoreError

__all__ = ["Answer", "Error", "InputError", "LimitError", "StoreError", "Summary", "grundy",
           "grundy_table", "grundy_values", "p_positions", "query", "solve", "table"]
__version__ = _chomp.version()

Shape = str | Iterable[SupportsIndex]
Store = str | os.PathLike[str] | None
Threads = SupportsIndex | None
Memory = str | SupportsIndex | None
Pair = tuple[int, int]


@dataclass(frozen=True)
class Summary:
    """A solved box or shape. Neither count includes the empty board."""

    rows: int
    cols: int
    positions: int
    p_positions: int
    digest: str
    shape: tuple[int, ...] | None = None
    """If it was given as rows. Then `rows` and `cols` are those of the box around it."""


@dataclass(frozen=True)
class Answer:
    position: tuple[int, ...]
    outcome: str
    """"P" if the player to move loses, "N" if that player wins, or "unknown"."""
    winning_moves: list[Pair] | None
    """All of them, sorted. None if the outcome is unknown."""
    source: str
    """"store", "theorem", "record", "computed" or "none"."""
    remedy: str | None
    """If the outcome is unknown, the cheapest solve that would answer it."""
    known_outcome: str | None = None
    """If the outcome is unknown, "N" where that is proved without the winning moves."""
    reason: str | None = None
    """That proof."""


def _position(shape: Shape) -> str:
    if isinstance(shape, str):
        return shape
    return ",".join(str(operator.index(number)) for number in shape)


def _board(shape: Shape) -> str:
    text = _position(shape)
    is_pair = not isinstance(shape, str) and text.count(",") == 1
    return text.replace(",", "x") if is_pair else text


# A solver keeps its store open, and what it has computed, for later queries.
_open = functools.lru_cache(maxsize=4)(_chomp.Solver)


class _Forks:
    """No thread outlives a call, so a fork between calls is safe. During one it is not."""

    broken = False

    @classmethod
    def in_child(cls) -> None:
        cls.broken = _chomp.was_forked_during_call()


os.register_at_fork(after_in_child=_Forks.in_child)


def _solver(db: Store, threads: Threads, memory: Memory, device: str = "auto",
            device_memory: Memory = None) -> _chomp.Solver:
    if _Forks.broken:
        raise Error("this process was forked during a call of chomp: use the start method 'spawn'")
    if threads is not None and operator.index(threads) < 1:
        raise InputError("threads must be at least 1")
    store = os.fsencode(db) if db is not None else _chomp.default_store()
    return _open(store and os.path.abspath(store),
                 0 if threads is None else operator.index(threads),
                 "" if memory is None else str(memory), device,
                 "" if device_memory is None else str(device_memory))


def solve(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
          device: str = "auto", device_memory: Memory = None) -> Summary:
    """Solves and stores every position that fits `board`. A stopped solve resumes."""
    solver = _solver(db, threads, memory, device, device_memory)
    rows, cols, positions, count, digest, shape = solver.solve(_board(board))
    return Summary(rows, cols, positions, count, f"{digest:016x}", tuple(shape) or None)


def table(board: Shape, *, min_moves: int = 0, db: Store = None, threads: Threads = None,
          memory: Memory = None, device: str = "auto",
          device_memory: Memory = None) -> dict[Pair, list[Pair]]:
    """The winning openings of each board within `board`, solving first what is missing."""
    boards = _solver(db, threads, memory, device, device_memory).table(_board(board))
    return {box: moves for box, moves in boards.items() if len(moves) >= min_moves}


def query(position: Shape, *, db: Store = None, threads: Threads = None,
          memory: Memory = None) -> Answer:
    """The outcome and all winning moves. It never creates or changes a store."""
    solver = _solver(db, threads, memory)
    rows, outcome, moves, source, remedy, known, reason = solver.query(_position(position))
    return Answer(tuple(rows), outcome, None if remedy else moves, source, remedy or None,
                  known or None, reason or None)


def p_positions(board: Shape, *, db: Store = None, threads: Threads = None, memory: Memory = None,
                device: str = "auto", device_memory: Memory = None) -> Iterator[tuple[int, ...]]:
    """Iterates over the P-positions that fit `board`, solving first what is missing."""
    batches = _solver(db, threads, memory, device, device_memory).p_positions(_board(board))
    return (tuple(rows) for batch in iter(batches.next, []) for rows in batch)


def grundy(position: Shape, *, threads: Threads = None, memory: Memory = None) -> int:
    """The Grundy value. The poison alone has 0."""
    return grundy_values([position], threads=threads, memory=memory)[0]


def grundy_values(positions: Iterable[Shape], *, threads: Threads = None,
                  memory: Memory = None) -> list[int]:
    """The Grundy values of many positions, much faster than one by one."""
    if isinstance(positions, str):
        raise TypeError("grundy_values takes a list of positions, and grundy takes one")
    return _solver(None, threads, memory).grundy([_position(each) for each in positions])


def grundy_table(board: Shape, *, threads: Threads = None,
                 memory: Memory = None) -> dict[Pair, int]:
    """The Grundy value of each board within `board`."""
    return _solver(None, threads, memory).grundy_table(_board(board))
