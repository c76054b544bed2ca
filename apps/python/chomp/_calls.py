"""Turns a caller's arguments into those of the native module."""

import atexit
import functools
import operator
import os
import time
from collections.abc import Callable, Iterable
from typing import SupportsIndex

from . import _chomp
from ._chomp import Error, InputError

Shape = str | Iterable[SupportsIndex]
Store = str | os.PathLike[str] | None
Threads = SupportsIndex | None
Memory = str | SupportsIndex | None
Time = float | str | None
Progress = Callable[[str, float], object] | None
Pair = tuple[int, int]
Rows = tuple[int, ...]


def text_of(shape: Shape) -> str:
    if isinstance(shape, str):
        return shape
    return ",".join(str(operator.index(number)) for number in shape)


def board_text(shape: Shape) -> str:
    text = text_of(shape)
    is_pair = not isinstance(shape, str) and text.count(",") == 1
    return text.replace(",", "x") if is_pair else text


def rows_of(position: Shape, notation: str = "rows") -> Rows:
    """The row lengths of a position, which may be given by its "columns" or as a "grid"."""
    return _chomp.read_position(text_of(position), notation)


def rows_of_each(positions: Iterable[Shape]) -> list[Rows]:
    if isinstance(positions, str):
        raise TypeError("this takes a list of positions, and not one")
    return [rows_of(each) for each in positions]


def number_of(value: SupportsIndex, name: str, bits: int = 31) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise InputError(f"{name} must be from 0 to {(1 << bits) - 1}")
    return number


# A solver keeps its store open, and what it has computed, for later queries.
_open = functools.lru_cache(maxsize=4)(_chomp.Solver)


class _Forks:
    """No thread outlives a call, so a fork between calls is safe. During one it is not."""

    broken = False

    @classmethod
    def in_child(cls) -> None:
        cls.broken = _chomp.was_forked_during_call()


os.register_at_fork(after_in_child=_Forks.in_child)


@atexit.register
def _await_calls() -> None:
    """A daemon thread must have left its call before the interpreter ends."""
    while not _Forks.broken and _chomp.begin_exit() > 0:
        time.sleep(0.005)


def text_or_empty(limit: object) -> str:
    return "" if limit is None else str(limit)


def solver(db: Store, threads: Threads, memory: Memory, progress: Progress = None,
           device: str = "auto", device_memory: Memory = None) -> _chomp.Solver:
    if _Forks.broken:
        raise Error("this process was forked during a call of chomp: use the start method 'spawn'")
    if threads is not None and operator.index(threads) < 1:
        raise InputError("threads must be at least 1")
    store = os.fsencode(db) if db is not None else _chomp.default_store()
    settings = (store and os.path.abspath(store), 0 if threads is None else operator.index(threads),
                text_or_empty(memory), device, text_or_empty(device_memory))
    return _open(*settings, None) if progress is None else _chomp.Solver(*settings, progress)
