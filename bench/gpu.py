#!/usr/bin/env python3
"""Tests and times the GPU back end on a real card. It needs only Python and the chomp program.

digests     solves boxes with no store, and compares them with results/digests.tsv
stores      takes turns with the CPU on one store, with the card's memory cut short, and checks it
sanitizer   runs each tool of compute-sanitizer on a small solve
speed       times the GPU, and beside it the CPU and another program if one is given
"""

import argparse
import csv
import json
import math
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from run import BUILD, Run, header, measure, row

DIGESTS = Path(__file__).resolve().parents[1] / "results" / "digests.tsv"
FEWEST_ROWS = 5  # With fewer, a large box takes minutes on a GPU.
MOST_POSITIONS = 6e11


def require(condition: bool, fault: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {fault}")


def tally(record: Any) -> tuple[int, str]:
    return int(record["p_positions"]), record["digest"]


@dataclass
class GpuBench:
    program: Path
    device: str
    store: Path
    baseline: Path | None
    boxes: list[str] | None

    def chomp(self, *words: object) -> Run:
        return measure(self.program, *words, "--db", self.store, "--format", "json", "--quiet")

    def on_gpu(self, *words: object) -> Run:
        return self.chomp(*words, "--device", self.device)

    def digests(self) -> None:
        with DIGESTS.open() as file:
            lines = {(int(line["rows"]), int(line["cols"])): line
                     for line in csv.DictReader(file, delimiter="\t")}
        recorded = {f"{rows}x{cols}": tally(line) for (rows, cols), line in lines.items()}
        # The lines are sorted, so this takes the widest such box with each number of rows.
        widest = {rows: f"{rows}x{cols}" for rows, cols in lines
                  if rows >= FEWEST_ROWS and math.comb(rows + cols, rows) <= MOST_POSITIONS}
        header("Box", "Seconds", "Estimated", "ns for each P-position counted")
        for box in self.boxes or [*widest.values(), "23x23"]:
            require(box in recorded, f"{box} is not in {DIGESTS.name}")
            estimate = self.on_gpu("solve", box, "--no-store", "--dry-run").record
            solve = self.on_gpu("solve", box, "--no-store")
            require(tally(solve.record) == recorded[box], f"{box} gave {tally(solve.record)}")
            row(box, f"{solve.wall:.2f}", estimate["estimated_seconds"],
                f"{1e9 * solve.wall / tally(solve.record)[0]:.2f}")

    def stores(self) -> None:
        for memory, *boxes in (["1M", "10x12", "10x14", "10x16"], ["300K", "11x11"],
                               ["2M", "4x60", "4x90", "4x110"]):
            shutil.rmtree(self.store, ignore_errors=True)
            small_card = ["--device", self.device, "--device-memory", memory]
            for turn, box in enumerate(boxes):
                options = ["--device", "cpu"] if turn % 2 else small_card
                stored = self.chomp("solve", box, *options)
            on_cpu = [boxes[-1], "--no-store", "--device", "cpu"]
            require(tally(stored.record) == tally(self.chomp("solve", *on_cpu).record),
                    f"the stored {boxes[-1]} differs from the CPU's")
            self.chomp("check", "--full")
            for command in ("table", "count"):
                require(self.on_gpu(command, boxes[-1], "--no-store").stdout
                        == self.chomp(command, *on_cpu).stdout,
                        f"{command} {boxes[-1]} differs from the CPU's")
        print("\nstores: passed")

    def sanitizer(self) -> None:
        if shutil.which("compute-sanitizer") is None:
            print("\nsanitizer: NOT RUN, since compute-sanitizer is not in PATH")
            return
        # initcheck is left out: lists end in spare bytes, and tiles are copied whole.
        for tool in ("memcheck", "racecheck", "synccheck"):
            for options in (["10x12"], ["8x12", "--device-memory", "100K"]):
                result = subprocess.run(
                    ["compute-sanitizer", "--tool", tool, "--error-exitcode", "1", self.program,
                     "solve", *options, "--no-store", "--device", self.device],
                    capture_output=True, text=True, check=False)
                require(result.returncode == 0, f"{tool}:\n{result.stdout}{result.stderr}")
            print(f"{tool}: passed")

    def speed(self) -> None:
        header("Work", "GPU, seconds", "Against", "Seconds", "Ratio")

        def report(work: str, ours: Run, name: str, other: Run | None) -> None:
            against = [name, f"{other.wall:.2f}", f"{other.wall / ours.wall:.2f}"] if other else []
            row(work, f"{ours.wall:.2f}", *(against or 3 * "-"))

        def afresh(*options: object) -> Run:
            shutil.rmtree(self.store, ignore_errors=True)
            return self.chomp("solve", *options)

        boxes = self.boxes or ["23x23", "10x62"]
        for box in boxes:
            rows, cols = sorted(map(int, box.split("x")))
            other = (measure(self.baseline, rows, cols - (rows == cols)) if self.baseline else None)
            report(f"{box}, no store", self.on_gpu("solve", box, "--no-store"), "baseline", other)
        box = boxes[0]
        on_gpu, on_cpu = afresh(box, "--device", self.device), afresh(box, "--device", "cpu")
        require(tally(on_gpu.record) == tally(on_cpu.record), f"{box} differs from the CPU's")
        report(f"{box}, stored", on_gpu, "CPU", on_cpu)

        needed = self.on_gpu("solve", box, "--no-store", "--dry-run").record
        half = needed["estimated_device_memory_bytes"] // 2
        spilled = self.on_gpu("solve", box, "--no-store", "--device-memory", half)
        require(tally(spilled.record) == tally(on_cpu.record), f"{box} differs when it spills")
        report(f"{box}, no store, half the card's memory", spilled, "", None)
        if not self.boxes:
            largest = self.on_gpu("solve", "24x24", "--no-store", "--device-memory", 70 * 10**9)
            report("24x24, no store, within 70 GB", largest, "", None)
            print("\n24x24:", json.dumps(largest.record))


def main() -> None:
    parts = ["digests", "stores", "sanitizer", "speed"]
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--program", type=Path, default=BUILD / "chomp")
    parser.add_argument("--device", default="gpu")
    parser.add_argument("--box", action="append", help="for digests and speed; may be repeated")
    parser.add_argument("--baseline", type=Path, help="a program to time as PROGRAM ROWS COLS")
    parser.add_argument("--dir", type=Path, help="where the stores go: 17 GB for 23x23")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory(dir=given.dir) as scratch:
        bench = GpuBench(given.program, given.device, Path(scratch) / "db", given.baseline,
                         given.box)
        for part in given.parts or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
