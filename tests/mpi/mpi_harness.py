"""Runs the chomp-mpi that lies beside $CHOMP."""

import json
import os
import subprocess

from harness import CHOMP, ChompTest

CHOMP_MPI = CHOMP + "-mpi"
SMALL = ["--stripe-bits", 14, "--segment-bits", 12]


class MpiTest(ChompTest):
    launcher = ["mpirun", "--oversubscribe", "--bind-to", "none"]
    wrapper = []

    def setUp(self):
        super().setUp()
        # Open MPI keeps memory to the end, which is not Chomp's to free.
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        if os.geteuid() == 0:
            self.env.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")

    def launch(self, ranks, *words):
        job = subprocess.Popen(
            map(str, [*self.launcher, "-n", ranks, *self.wrapper, CHOMP_MPI, "solve", *words]),
            cwd=self.dir, env=self.env, text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE)
        self.addCleanup(job.__exit__, None, None, None)
        self.addCleanup(job.terminate)
        return job

    def mpi(self, ranks, *words, code=0):
        job = self.launch(ranks, *words)
        stdout, self.stderr = job.communicate(timeout=300)
        self.assertEqual(job.returncode, code, self.stderr)
        return stdout

    def solve_like_one_process(self, ranks, box, *options):
        """Returns the summary."""
        lines = self.mpi(ranks, box, *options, "--format", "json").splitlines()
        summary, *boards = map(json.loads, lines)
        alone = self.record("solve", box, "--db", "alone")
        for field in ("positions", "p_positions", "digest"):
            self.assertEqual(summary[field], alone[field])
        self.assertEqual(boards, self.records("table", box, "--db", "alone"))
        return summary
