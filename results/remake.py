#!/usr/bin/env python3
"""Remakes the tables of winning openings in this folder, with the evidence for them.

Each box is solved into an empty store, tabulated and checked, and the store is then deleted. The
largest needs about 17 GB of disk. A run that is stopped resumes the box that it was solving.
"""

import argparse
import csv
import json
import os
import re
import resource
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BOXES = """23x23 11x52 12x44 13x38 14x34 15x31 16x29 17x27 18x26 10x62 9x75 8x100 7x150 6x250
5x600 4x3000""".split()
Record = dict[str, Any]


class Chomp:
    def __init__(self, program: Path, store: Path, memory: str) -> None:
        self.program = program
        self.options = ["--db", str(store), "--memory", memory]

    def text(self, *words: str) -> str:
        command = [str(self.program), *words, *self.options]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def records(self, *words: str) -> list[Record]:
        return [json.loads(line) for line in self.text(*words, "--format", "json").splitlines()]


def merge(name: str, records: Iterable[Record]) -> None:
    """Adds records to a table that has one line for each board."""
    path = HERE / name
    old = csv.DictReader(path.read_text().splitlines() if path.exists() else [], delimiter="\t")
    boards = {(int(record["rows"]), int(record["cols"])): record for record in [*old, *records]}
    if boards:
        lines: list[Iterable[Any]] = [list(next(iter(boards.values())))]
        lines += [boards[board].values() for board in sorted(boards)]
        path.write_text("".join("\t".join(map(str, line)) + "\n" for line in lines))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") / 2**30
    return f"{model[1] if model else os.uname().machine}, {os.cpu_count()} cores, {memory:.0f} GiB"


def confirm(chomp: Chomp, board: Record, published: str) -> Record:
    name = f"{board['rows']}x{board['cols']}"
    moves = " ".join(f"({move['row']},{move['col']})" for move in board["winning_moves"])
    checks = ["--position", name]
    if len(board["winning_moves"]) > 2:
        checks += ["--transposed", name]
    passed = [result["check"] for result in chomp.records("check", *checks)]
    return {
        "rows": board["rows"],
        "cols": board["cols"],
        "openings": moves,
        "status": "published" if f" {name}: {moves};" in published else "new",
        "checks": " ".join(passed),
    }


def timed_solve(chomp: Chomp, box: str, clock: Path) -> Record:
    """`clock` carries the CPU time over from runs that were stopped."""
    start = cpu_seconds() - (float(clock.read_text()) if clock.exists() else 0)
    try:
        [summary] = chomp.records("solve", box)
    finally:
        clock.write_text(str(cpu_seconds() - start))
    del summary["seconds"]
    return {**summary, "cpu_seconds": round(cpu_seconds() - start)}


def remake(chomp: Chomp, box: str, clock: Path, published: str) -> None:
    summary = timed_solve(chomp, box, clock)
    summary["store_bytes"] = chomp.records("info")[0]["bytes"]
    summary["checks"] = " ".join(result["check"] for result in chomp.records("check"))
    summary["hardware"] = hardware()
    several = [board for board in chomp.records("table", box, "--min-moves", "2")
               if board["rows"] < board["cols"]]
    merge("several-openings.tsv", [confirm(chomp, board, published) for board in several])
    (HERE / "openings").mkdir(exist_ok=True)
    (HERE / "openings" / f"{box}.tsv").write_text(chomp.text("table", box, "--format", "tsv"))
    merge("runs.tsv", [summary])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boxes", nargs="*", default=BOXES, help="default: all of them")
    parser.add_argument("--chomp", type=Path, default=HERE.parent / "scripts" / "chomp")
    parser.add_argument("--scratch", type=Path, default=HERE.parent / "build" / "results",
                        help="where the stores are made")
    parser.add_argument("--memory", default="18G")
    options = parser.parse_args()
    for box in options.boxes:
        scratch = options.scratch / box
        scratch.mkdir(parents=True, exist_ok=True)
        chomp = Chomp(options.chomp, scratch / "store", options.memory)
        published = "".join(f" {claim['expected']};" for claim in chomp.records("verify", "8x10"))
        remake(chomp, box, scratch / "cpu-seconds", published)
        shutil.rmtree(scratch)
        print(f"{box} is done", flush=True)


if __name__ == "__main__":
    main()
