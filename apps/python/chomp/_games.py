"""The related games. In each, the player to move wins exactly if there is a winning move."""

from collections.abc import Iterable
from typing import SupportsIndex

from . import _chomp
from ._calls import Memory, Progress, Rows, Store, Threads, number_of, solver


def divisors(number: int | str, named: Iterable[int | str] = (), *, db: Store = None,
             threads: Threads = None, memory: Memory = None,
             progress: Progress = None) -> list[int]:
    """The winning moves of Schuh's divisor game on 360 or "2^7*3^9", after those `named`."""
    native = solver(db, threads, memory, progress)
    if isinstance(named, str):
        raise TypeError("named takes a list of divisors")
    return [int(move) for move in native.winning_divisors(str(number), [str(n) for n in named])]


def cuboid(sides: Iterable[SupportsIndex], *, db: Store = None, threads: Threads = None,
           memory: Memory = None, progress: Progress = None) -> list[Rows]:
    """The winning openings of Chomp in any number of dimensions. The poison is all ones."""
    native = solver(db, threads, memory, progress)
    return [tuple(cell) for cell in native.cuboid_openings([number_of(n, "a side") for n in sides])]


def takeaway(tokens: SupportsIndex, *, min_take: SupportsIndex = 1, max_take: SupportsIndex = 3,
             last_wins: bool = False) -> range:
    """The winning takes. Whoever takes the last token loses, unless `last_wins`."""
    takes = _chomp.winning_takes(number_of(tokens, "tokens", 64), number_of(min_take, "a take", 64),
                                 number_of(max_take, "a take", 64), last_wins)
    return range(0) if takes is None else range(takes[0], takes[1] + 1)


def doble_round(picks: Iterable[int]) -> list[int]:
    """The 1-based seats that win a round of Doble y Nada."""
    return _chomp.doble_winners([str(pick) for pick in picks])
