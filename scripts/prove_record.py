#!/usr/bin/env python3
"""Solves and proves a box, holds the record against it, and adds its line to results/proofs.tsv.

Every recorded opening within the box is compared, and each recorded count and digest of its widths.
If one differs, it says which, adds nothing and exits with 1. Widths that lack a digest get theirs.
The store stays, so the same command resumes; the CPU time is then only that of the last run.
"""

import argparse
import json
import math
import re
import resource
import subprocess
import sys
from pathlib import Path

RESULTS = Path(__file__).resolve().parents[1] / "results"
Line = tuple[str, ...]


def lines_of(table: str) -> list[Line]:
    """Without the header."""
    return [tuple(line.split("\t")) for line in table.splitlines()[1:]]


def recorded(name: str) -> list[Line]:
    return lines_of((RESULTS / name).read_text())


def board_of(line: Line) -> tuple[int, int]:
    return int(line[0]), int(line[1])


def add(name: str, lines: list[Line]) -> None:
    """Each takes the place of the line with its board, if there is one."""
    header = (RESULTS / name).read_text().partition("\n")[0]
    table = {board_of(line): "\t".join(line) for line in recorded(name) + lines}
    (RESULTS / name).write_text("\n".join([header, *(table[key] for key in sorted(table)), ""]))


def require_same(name: str, proved: set[Line], listed: set[Line]) -> None:
    if proved != listed:
        sys.exit(f"{name} differs from the proof.\nOnly proved: {sorted(proved - listed)}\n"
                 f"Only listed: {sorted(listed - proved)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a chomp that was built from a commit, unchanged")
    parser.add_argument("rows", type=int)
    parser.add_argument("cols", type=int)
    parser.add_argument("--db", required=True)
    parser.add_argument("--memory", required=True)
    parser.add_argument("--hardware", required=True)
    options = parser.parse_args()
    rows, cols = options.rows, options.cols

    def chomp(*words: object) -> str:
        return subprocess.run([options.program, *map(str, words)], check=True, text=True,
                              stdout=subprocess.PIPE).stdout

    commit = re.search(r"\(([0-9a-f]+)\)", chomp("--version"))
    if not commit:
        sys.exit("that program was not built from a commit, unchanged")
    common = "--db", options.db, "--memory", options.memory, "--format", "tsv"
    digests = lines_of(chomp("search", "--rows", rows, "--prove", "--keep", "--digests",
                             "--positions", math.comb(rows + cols, rows) - 1, *common))
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    listed = {board_of(line): line for line in recorded("digests.tsv")
              if board_of(line)[0] == rows and board_of(line)[1] <= cols}
    require_same("digests.tsv", {line for line in digests if board_of(line) in listed},
                 set(listed.values()))
    # A search may answer from its journal alone, but the narrower boards need the proved table.
    held = json.loads(chomp("info", "--db", options.db, "--format", "json"))["boxes"]
    if (rows, cols, 1) not in [(box["rows"], box["cols"], box["proved_share"]) for box in held]:
        sys.exit(f"{options.db} has no proved table of {rows}x{cols}: give a new --db")
    openings = lines_of(chomp("table", f"{rows}x{cols}", *common))
    require_same("openings.tsv", {line for line in openings if int(line[0]) <= int(line[1])},
                 {line for line in recorded("openings.tsv")
                  if board_of(line)[0] <= rows and board_of(line)[1] <= cols})

    [whole] = [line for line in digests if board_of(line) == (rows, cols)]
    proof = (*whole, commit[1], f"{usage.ru_utime + usage.ru_stime:.0f}", options.hardware)
    add("digests.tsv", digests)
    add("proofs.tsv", [proof])
    print(*proof)


if __name__ == "__main__":
    main()
