#!/usr/bin/env python3
"""Benchmarks chomp as a whole process, storing included, and prints Markdown tables.

Run it on an idle machine, after scripts/test has built everything. docs/benchmarks.md explains
the figures.
"""

import argparse
import json
import math
import os
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[1] / "build" / "release"
QUERIES = 100_000


@dataclass
class Run:
    wall: float
    cpu: float
    resident: int
    stdout: str

    @property
    def record(self) -> Any:
        return json.loads(self.stdout)


def measure(*command: object) -> Run:
    # A child inherits the peak memory of this process, so that is reset.
    Path("/proc/self/clear_refs").write_text("5")
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise SystemExit(f"{command} failed with exit code {process.returncode}")
        output.seek(0)
        return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, output.read())


def median(runs: Iterable[Run]) -> Run:
    ordered = sorted(runs, key=lambda run: run.wall)
    return ordered[len(ordered) // 2]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


@contextmanager
def random_positions() -> Iterator[str]:
    """Gives the name of a file. They are uniform over 18x18: each is a choice of 18 of 36."""
    rng = random.Random(1)
    with tempfile.NamedTemporaryFile("w") as file:
        for _ in range(QUERIES):
            steps = sorted(rng.sample(range(36), 18))
            print(*(step - i for i, step in reversed(list(enumerate(steps)))), file=file)
        file.flush()
        yield file.name


@dataclass
class Bench:
    store: Path
    repeats: int
    peer: Path | None

    def chomp(self, *words: object) -> Run:
        return measure(BUILD / "chomp", *words, "--db", self.store, "--format", "json", "--quiet")

    def solve_once(self, box: str, *options: object, threads: int = 2) -> Run:
        shutil.rmtree(self.store, ignore_errors=True)
        return self.chomp("solve", box, "--threads", threads, *options)

    def solve(self, box: str, *options: object) -> Run:
        return median(self.solve_once(box, *options) for _ in range(self.repeats))

    def stored_count(self) -> int:
        """A square stores fewer P-positions than it counts."""
        return sum(json.loads(path.read_text().splitlines()[0])["tables"][0]["p_positions"]
                   for path in self.store.glob("shard-*/extents"))

    def against_peer(self) -> None:
        if self.peer is None:
            raise SystemExit("the part 'peer' needs --peer")
        header("Box", "Peer", "chomp, 2 threads", "Ratio")
        for box in ("10x42", "16x16", "4x1000"):
            theirs = measure(self.peer, *box.split("x"))
            ours = self.solve(box)
            row(box, f"{theirs.wall:.1f} s", f"{ours.wall:.2f} s", f"{theirs.wall / ours.wall:.0f}")

    def threads(self) -> None:
        pairs = [(self.solve_once("18x18", threads=1), self.solve_once("18x18"))
                 for _ in range(3 * self.repeats)]
        one, two = (median(runs).wall for runs in zip(*pairs))
        header("Box", "1 thread", "2 threads", "Ratio")
        row("18x18", f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}")
        graph = measure(BUILD / "bench" / "task_graph", "20x20", 64).record
        header("Box", "Segments", "Work", "Critical path", "Ratio")
        row("20x20", graph["segments"], f"{graph['work']:.1f} s", f"{graph['critical_path']:.3f} s",
            f"{graph['work'] / graph['critical_path']:.0f}")

    def shapes(self) -> None:
        header("Box", "P-positions", "CPU per P-position", "Against the best")
        boxes = ("4x700", "5x260", "6x135", "8x63", "12x29", "18x19")
        runs = [self.solve(box) for box in boxes]
        costs = [run.cpu / run.record["p_positions"] for run in runs]
        for box, run, cost in zip(boxes, runs, costs):
            row(box, f"{run.record['p_positions']:,}", f"{cost * 1e9:.0f} ns",
                f"{cost / min(costs):.2f}")

    def any_shape(self) -> None:
        header("Shape", "Positions", "CPU per P-position", "A box of that size", "Ratio")
        for shape, box in ((",".join(map(str, range(18, 0, -1))), "12x23"),
                           ("40,36,32,28,24,20,16,12,8,4", "12x25"), ("40^4,4^20", "12x22"),
                           ("100^3,3^40", "12x24"), ("150^3,3^50", "12x29"),
                           ("300^2,2^300", "12x24"), ("2000,4^60", "12x23"),
                           ("3000,3000,60,60", "12x28"), ("20000,2,1^29000", "12x22")):
            runs = self.solve(shape), self.solve(box)
            ours, theirs = (1e9 * run.cpu / run.record["p_positions"] for run in runs)
            row(f"`{shape}`", f"{runs[0].record['positions']:.1e}", f"{ours:.0f} ns",
                f"{box}: {theirs:.0f} ns", f"{ours / theirs:.2f}")

    def memory(self) -> None:
        header("20x20", "Time", "Against unbounded", "Peak resident")
        free, bound = self.solve("20x20"), self.solve("20x20", "--memory", "512M")
        for name, run in (("unbounded", free), ("`--memory 512M`", bound)):
            row(name, f"{run.wall:.1f} s", f"{run.wall / free.wall:.2f}",
                f"{run.resident / 2**20:.0f} MiB")

    def disk(self) -> None:
        header("Box", "Store", "Bits per stored P-position", "Above log2(rarity)",
               "Disk, estimated / real")
        for box in ("4x1000", "6x135", "10x42", "14x24", "17x17", "20x20"):
            shutil.rmtree(self.store, ignore_errors=True)
            guess = self.chomp("solve", box, "--threads", 2, "--dry-run").record
            run = self.solve_once(box)
            size = self.chomp("info").record["bytes"]
            bits = 8 * size / self.stored_count()
            floor = math.log2(run.record["positions"] / run.record["p_positions"])
            row(box, f"{size / 1e6:.1f} MB", f"{bits:.2f}", f"{bits - floor:.2f}",
                f"{guess['estimated_disk_bytes'] / size:.2f}")

    def time_left(self) -> None:
        header("Solve", "Time", "Estimated / real", "Time left, shown / real")
        for box in ("5x400", "9x60", "15x26", "20x20"):
            shutil.rmtree(self.store, ignore_errors=True)
            words = ["solve", box, "--threads", "2"]
            guess = self.chomp(*words, "--dry-run").record["estimated_seconds"]
            start = time.perf_counter()
            with subprocess.Popen([BUILD / "chomp", *words, "--db", self.store], text=True,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
                lines = [(time.perf_counter(), line) for line in process.stderr or []]
            end = time.perf_counter()
            # The last second is left out, where any delay makes a large ratio.
            ratios = [float(left[1]) / (end - now) for now, line in lines if end - now > 1
                      and (left := re.search(r"solving .* ([\d.]+) s left", line))]
            row(box, f"{end - start:.1f} s", f"{guess / (end - start):.2f}",
                f"{min(ratios):.2f} to {max(ratios):.2f}" if ratios else "none shown")

    def mpi_once(self, box: str, ranks: int, *options: object) -> Run:
        shutil.rmtree(self.store, ignore_errors=True)
        as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        return measure("mpirun", *as_root, "--oversubscribe", "--bind-to", "none", "-n", ranks,
                       BUILD / "chomp-mpi", "solve", box, "--threads", 1, "--db", self.store,
                       "--min-moves", 9, "--format", "json", "--quiet", *options)

    def mpi(self) -> None:
        pairs = [(self.solve_once("19x19"), self.mpi_once("19x19", 2))
                 for _ in range(2 * self.repeats + 1)]
        if len({run.record["digest"] for pair in pairs for run in pair}) != 1:
            raise SystemExit("the digests of 19x19 differ")
        one, two = (median(runs).wall for runs in zip(*pairs))
        header("Box", "1 process, 2 threads", "2 ranks, 1 thread each", "Ratio")
        row("19x19", f"{one:.2f} s", f"{two:.2f} s", f"{two / one:.2f}")

        header("Box", "Ranks", "Largest shard", "Bytes sent per stored P-position",
               "CPU per stored P-position", "Peak resident")
        for box, ranks, *options in (("19x19", 2), ("19x19", 4), ("19x19", 8), ("20x20", 4),
                                     ("20x20", 2, "--memory", "72M")):
            run = self.mpi_once(str(box), int(str(ranks)), *options)
            sizes = [sum(file.stat().st_size for file in shard.iterdir())
                     for shard in self.store.glob("shard-*")]
            stored = self.stored_count()
            row(" ".join(map(str, [box, *options])), ranks, f"{max(sizes) / sum(sizes):.1%}",
                f"{run.record['sent_bytes'] / stored:.1f}", f"{run.cpu / stored * 1e9:.0f} ns",
                f"{run.resident / 2**20:.0f} MiB")

    def proof(self) -> None:
        header("Box", "Solve, CPU", "Proof, CPU", "Ratio", "Ratio within 400M", "Its peak")
        for box in ("10x42", "19x19", "4x1000", "11x52"):
            solve = self.solve_once(box)
            command = [BUILD / "chomp-prove", self.store, box, "--threads", 2]
            proof, bound = measure(*command), measure(*command, "--memory", "400M")
            if any(solve.record["digest"] not in run.stdout for run in (proof, bound)):
                raise SystemExit(f"the digests of {box} differ")
            row(box, f"{solve.cpu:.1f} s", f"{proof.cpu:.1f} s", f"{proof.cpu / solve.cpu:.2f}",
                f"{bound.cpu / solve.cpu:.2f}", f"{bound.resident / 2**20:.0f} MiB")
        self.solve_once("10x42")
        one, two = (measure(BUILD / "chomp-prove", self.store, "10x42", "--threads", threads).wall
                    for threads in (1, 2))
        header("Proof", "1 thread", "2 threads", "Ratio")
        row("10x42", f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}")

    def queries(self) -> None:
        header("Query", "Result")
        self.solve_once("10x42")
        single = statistics.median(
            self.chomp("query", "42,41,37,33,30,22,19,11,8,3").wall for _ in range(21))
        row("one position in the 10x42 store", f"{single * 1000:.0f} ms")
        self.solve_once("18x18")
        with random_positions() as file:
            batch = median(self.chomp("query", "--file", file) for _ in range(self.repeats))
        row(f"{QUERIES:,} random positions in the 18x18 store",
            f"{QUERIES / batch.wall:,.0f} a second")


PARTS: dict[str, Callable[[Bench], None]] = {
    "peer": Bench.against_peer,
    "threads": Bench.threads,
    "shapes": Bench.shapes,
    "any-shape": Bench.any_shape,
    "memory": Bench.memory,
    "disk": Bench.disk,
    "time-left": Bench.time_left,
    "proof": Bench.proof,
    "queries": Bench.queries,
    "mpi": Bench.mpi,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--peer", type=Path, help="a solver's binary that takes ROWS COLS")
    parser.add_argument("--repeats", type=int, default=3, help="runs to take the median of")
    options = parser.parse_args()
    parts = options.parts or [name for name in PARTS if getattr(options, name, True)]
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(dir=BUILD) as scratch:
        peer = options.peer.resolve() if options.peer else None
        bench = Bench(Path(scratch) / "store", options.repeats, peer)
        for name in parts:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
