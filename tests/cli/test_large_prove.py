"""Proofs that are long enough to be stopped, and large enough to be short of memory."""

import json
import os
import signal
import subprocess
import time
from itertools import cycle
from math import comb

from harness import bites, main, recorded_openings, results
from test_prove import PROVE, ProveTest


class LargeProofs(ProveTest):
    def test_a_proof_does_not_add_its_memory_to_that_of_the_solve(self):
        boards = self.dir / "boards"
        with boards.open("w") as output:
            peak = self.peak_memory("search", "--rows", 10, "--positions", "2e10", "--prove",
                                    "--quiet", "--threads", 1, "--memory", "200M", stdout=output)
        self.assertRegex(boards.read_text(), r"\n10x43 ")
        self.assertLess(peak, 200)

    def search_on_a_slow_machine(self, *words):
        """It gets a fifth of the time that it has planned with."""
        boards = self.dir / "boards"
        with boards.open("w") as output:
            process = self.start("search", "--format", "json", "--quiet", *words, stdout=output)
            for number, seconds in cycle([(signal.SIGSTOP, 0.04), (signal.SIGCONT, 0.01)]):
                if process.poll() is not None:
                    break
                process.send_signal(number)
                time.sleep(seconds)
        self.assertEqual(process.returncode, 0)
        return list(map(json.loads, boards.read_text().splitlines()))

    def test_a_search_prints_what_it_has_proved_when_its_time_is_up(self):
        widths = set()
        for _ in range(40):
            found = self.search_on_a_slow_machine("--rows", "10", "--prove", "--time", "1s",
                                                  "--threads", "1")
            for line in found:
                self.assertEqual(bites(line), recorded_openings()[10, line["cols"]])
            tables = json.loads((self.db / "chomp-manifest").read_text().split("\n")[0])["tables"]
            proved = sum(table["proved"] for table in tables)
            widest = max((line["cols"] for line in found), default=0)
            self.assertEqual(bool(found), comb(20, 10) <= proved)
            if found:
                self.assertLessEqual(comb(10 + widest, 10), proved)
                widths.add(widest)
            if len(widths) == 3:
                return
        self.fail(f"it has got only to {widths}")

    def test_the_three_openings_of_10x42_are_proved_in_little_memory(self):
        self.chomp("solve", "10x42")
        with subprocess.Popen([PROVE, self.db, "10x42", "--memory", "128M"], text=True,
                              stdout=subprocess.PIPE) as process:
            printed = process.stdout.read()
            usage = os.wait4(process.pid, 0)[2]
        self.assertIn("digest: 520be13bbb5089bc\nwinning openings: (5,36) (7,30) (8,26)\n", printed)
        count, digest = {tuple(line[:2]): line[2:4] for line in results("proofs.tsv")}["10", "42"]
        self.assertIn(f"P-positions: {count}\ndigest: {digest}\n", printed)
        self.assertLess(usage.ru_maxrss, 128 << 10)

        process = self.start("check", "--full", "--threads", "1")
        manifest = self.db / "chomp-manifest"
        while process.poll() is None:
            if json.loads(manifest.read_text().split("\n")[0])["tables"][0]["proof_stopped_at"]:
                process.send_signal(signal.SIGKILL)
            time.sleep(0.02)
        self.assertEqual(process.returncode, -signal.SIGKILL)
        self.assertTrue(0 < self.proved_shares()[0] < 1)
        self.assertIn("resumed after", self.chomp("check", "--full"))
        self.assertEqual(self.proved_shares(), [1])


if __name__ == "__main__":
    main()
