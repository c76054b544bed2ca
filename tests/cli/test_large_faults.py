"""Killing, interrupting and reading a solve that is under way, and bounds on memory."""

import os
import random
import signal
import subprocess
import time

from harness import ChompTest, bites, main


class UnderWay(ChompTest):
    def share(self):
        boxes = self.records("info", code=(0, 4))
        if self.code == 4:
            self.assertIn("no store", self.stderr)
        return boxes[0]["boxes"][0]["solved_share"] if boxes and boxes[0]["boxes"] else 0

    def start_and_await_progress(self):
        before = self.share()
        process = self.start("solve", "21x22", "--threads", "1", "--quiet")
        while self.share() <= before:
            self.assertIsNone(process.poll())
            time.sleep(0.05)
        return process

    def test_fifty_kills_change_nothing(self):
        whole = self.record("solve", "12x33", "--db", "whole", "--threads", "1")
        rng, shares, window = random.Random(1), [0], whole["seconds"] / 40
        for _ in range(50):
            # Little memory makes commits frequent, so that kills land in every phase of one.
            process = self.start("solve", "12x33", "--threads", rng.randint(1, 4),
                                 "--memory", rng.choice(["70M", "90M", "200M"]))
            time.sleep(rng.uniform(0, window))
            process.kill()
            self.assertEqual(process.wait(), -signal.SIGKILL, process.stderr.read())
            shares.append(self.share())
            # On a machine of any speed, about one kill in three then comes after a commit.
            window *= 0.7 if shares[-1] > shares[-2] else 1.2
        self.assertEqual(shares, sorted(shares))
        self.assertGreater(len(set(shares)), 5)
        resumed = self.record("solve", "12x33")
        for field in ("p_positions", "digest"):
            self.assertEqual(resumed[field], whole[field])
        self.chomp("check")

    def test_signals_keep_the_finished_work(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start_and_await_progress()
            saved = self.share()
            time.sleep(0.1)
            process.send_signal(number)
            self.assertEqual(process.wait(timeout=2), 128 + number)
            self.assertIn("same command to resume", process.stderr.read())
            self.assertGreater(self.share(), saved)

    def test_readers_work_beside_a_writer_and_a_second_writer_does_not(self):
        process = self.start_and_await_progress()
        for _ in range(20):
            answer = self.record("query", "10x8")
            self.assertEqual((bites(answer), answer["source"]), ([(6, 5), (9, 4)], "store"))
        self.assertEqual(self.record("query", "22^19,21,20", code=3)["outcome"], "unknown")
        self.refused(4, "locked", "solve", "5x50")
        self.assertIsNone(process.poll())

    def test_a_disk_that_fills_up_loses_nothing(self):
        self.db.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=70m", "tmpfs", self.db]
        if subprocess.run(mount, capture_output=True).returncode != 0:
            self.skipTest("mounting a small disk needs root")
        self.addCleanup(subprocess.run, ["umount", "--lazy", self.db])
        process = self.start("solve", "8x60", "--memory", "80M", "--quiet")
        while self.share() == 0:
            self.assertIsNone(process.poll())
        with open(self.db / "filler", "wb") as filler:
            os.posix_fallocate(filler.fileno(), 0, 35 << 20)
        self.assertEqual(process.wait(), 4)
        self.assertRegex(process.stderr.read(), r"\Achomp: the disk is full.*resume\n\Z")
        self.chomp("check")
        (self.db / "filler").unlink()
        self.assertEqual([(r["rows"], r["cols"]) for r in self.records(
            "table", "8x60", "--min-moves", "2") if r["rows"] == 8], [(8, 10), (8, 22), (8, 23)])

    def test_memory_bounds_hold(self):
        self.assertLess(self.peak_memory("solve", "18x19", "--memory", "100M", "--quiet"), 100)
        self.assertLess(self.peak_memory("export", "17x15"), 100)

    def test_a_million_positions_take_no_more_memory_than_a_thousand(self):
        peaks = []
        for count in (1000, 1000000):
            with open(self.dir / "batch", "w") as batch:
                batch.writelines("6,5,3,1\n" for _ in range(count))
            peaks.append(self.peak_memory("query", "--file", "batch", "--format", "tsv"))
        self.assertLess(peaks[1], peaks[0] + 15)


if __name__ == "__main__":
    main()
