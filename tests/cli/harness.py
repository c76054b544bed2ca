"""Runs the chomp binary that $CHOMP names, each test in a directory of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHOMP = os.environ["CHOMP"]
ROOT = Path(__file__).resolve().parents[2]
main = unittest.main


def bites(record):
    return [(move["row"], move["col"]) for move in record["winning_moves"]]


def results(name):
    """The lines of a table in results/, without its header."""
    return [line.split("\t") for line in (ROOT / "results" / name).read_text().splitlines()[1:]]


def recorded_openings():
    boards = {}
    for rows, cols, row, col in (map(int, line) for line in results("openings.tsv")):
        boards.setdefault((rows, cols), []).append((row, col))
    return boards


def snapshot(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


class ChompTest(unittest.TestCase):
    program = CHOMP

    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.dir = Path(directory.name)
        self.db = self.dir / "chomp.db"
        self.env = {k: v for k, v in os.environ.items() if k not in ("CHOMP_DB", "NO_COLOR")}

    def start(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(
            [self.program, *map(str, words)], cwd=self.dir, env=self.env, encoding="utf-8",
            errors="surrogateescape", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def chomp(self, *words, code=0, stdin="", **options):
        """Returns stdout, and leaves stderr in self.stderr."""
        process = self.start(*words, stdin=subprocess.PIPE, **options)
        stdout, self.stderr = process.communicate(stdin, timeout=500)
        self.code = process.returncode
        self.assertIn(self.code, code if isinstance(code, tuple) else (code,), self.stderr)
        return stdout

    def peak_memory(self, *words, stdout=subprocess.DEVNULL):
        """In MiB, of a command that succeeds."""
        process = self.start(*words, stdout=stdout)
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0, process.stderr.read())
        return usage.ru_maxrss / 1024

    def records(self, *words, **options):
        lines = self.chomp(*words, "--format", "json", **options).splitlines()
        return [json.loads(line) for line in lines]

    def record(self, *words, **options):
        [only] = self.records(*words, **options)
        return only

    def tsv(self, *words, **options):
        lines = self.chomp(*words, "--format", "tsv", **options).splitlines()
        return [line.split("\t") for line in lines]

    def refused(self, code, cause, *words, **options):
        """The command fails with `code` and one line that names `cause`."""
        self.chomp(*words, code=code, **options)
        self.assertEqual(len(self.stderr.splitlines()), 1, self.stderr)
        self.assertIn(cause, self.stderr)
