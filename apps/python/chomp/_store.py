"""Looking after a store. Boxes and shapes come back as text, like "8x10" or "30,2,1^25"."""

import os
from typing import SupportsIndex

from ._calls import Memory, Progress, Shape, Store, Threads, board_text, number_of, solver
from ._results import Copied, Dropped, Hold, Maker, StoreInfo


def info(*, db: Store = None) -> StoreInfo:
    """What the store holds, for whom, and what made it."""
    version, shards, size, holds = solver(db, None, None).info()
    return StoreInfo(version, shards, size,
                     [Hold(*line[:7], [Maker(*maker) for maker in line[7]], line[8])
                      for line in holds])


def drop(board: Shape, *, to: SupportsIndex | None = None, dry_run: bool = False, db: Store = None,
         threads: Threads = None, memory: Memory = None, progress: Progress = None) -> Dropped:
    """Gives up a box or shape. With `to`, that width is kept in place of all wider ones."""
    native = solver(db, threads, memory, progress)
    width = None if to is None else number_of(to, "to")
    return Dropped(*native.drop(board_text(board), width, dry_run))


def copy(*boards: Shape, source: str | os.PathLike[str], dry_run: bool = False, db: Store = None,
         threads: Threads = None, memory: Memory = None, progress: Progress = None) -> list[Copied]:
    """Copies boxes or shapes from the store `source`, or else all that it holds."""
    native = solver(db, threads, memory, progress)
    lines = native.copy(os.fsencode(source), [board_text(board) for board in boards], dry_run)
    return [Copied(*line) for line in lines]
