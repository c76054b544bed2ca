import json
import os
import resource
import shutil
import signal
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from harness import bites, main, snapshot
from mpi_harness import SMALL, MpiTest


class Ranks(MpiTest):
    def refused_once(self, code, cause, ranks, *words):
        self.mpi(ranks, *words, code=code)
        [line] = [line for line in self.stderr.splitlines() if line.startswith("chomp:")]
        self.assertIn(cause, line)

    def stored_ranks(self):
        lines = [path.read_text().splitlines()[0] for path in self.db.glob("shard-*/extents")]
        return [sum(table["end"] for table in json.loads(line)["tables"]) for line in lines]

    def test_any_number_of_ranks_gives_the_result_of_one_process(self):
        for ranks in (1, 2, 3, 4):
            for box in ("11x11", "13x6"):
                summary = self.solve_like_one_process(ranks, box, *SMALL, "--db", ranks)
                self.assertEqual(summary["sent_bytes"] > 0, ranks > 1)
            self.assertEqual(summary["p_positions"], 895)
            self.assertEqual(self.record("info", "--db", ranks)["shards"], ranks)
            self.chomp("check", "--full", "--db", ranks)

    def test_a_gpu_is_refused(self):
        self.refused_once(3, "CPUs only", 2, "6x13", "--device", "gpu")
        self.assertFalse(self.db.exists())

    def test_a_killed_rank_ends_the_job_and_the_same_command_resumes(self):
        for ranks in (1, 2, 3, 4):
            shutil.rmtree(self.db, ignore_errors=True)
            # So little memory makes for frequent commits.
            words = ["16x17", "--stripe-bits", 21, "--segment-bits", 18, "--memory", "56M",
                     "--threads", 1]
            job = self.launch(ranks, *words)
            while job.poll() is None and sum(end > 0 for end in self.stored_ranks()) < ranks:
                time.sleep(0.002)
            self.assertIsNone(job.poll(), "the job ended before it could be killed")
            children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
            os.kill(int(children[-1]), signal.SIGKILL)
            job.communicate(timeout=60)
            self.assertNotEqual(job.returncode, 0)
            [box] = self.record("info")["boxes"]
            self.assertFalse(box["complete"])
            self.assertGreater(box["solved_share"], 0)
            self.solve_like_one_process(ranks, *words)
            self.chomp("check")

    def test_every_reader_takes_the_shards_as_one_store(self):
        self.assertIn("8x10   (4,9) (5,6)", self.mpi(3, "8x10", "--stripe-bits", 10))
        self.chomp("solve", "8x10", "--db", "alone")
        for words in (["query", "8x10", "7,5,2"], ["table", "8x10"], ["export", "8x10"]):
            self.assertEqual(self.chomp(*words), self.chomp(*words, "--db", "alone"))
        address = self.start("serve", "--port", 0).stdout.readline().strip()
        with build_opener(ProxyHandler({})).open(address + "api/position?rows=8x10") as response:
            answer = json.load(response)
        self.assertEqual((bites(answer), answer["source"]), ([(4, 9), (5, 6)], "store"))

        # Either program can widen it.
        self.chomp("solve", "8x11")
        self.solve_like_one_process(3, "8x12")

    def test_a_missing_shard_is_named(self):
        self.mpi(3, "8x10", "--stripe-bits", 10)
        shutil.rmtree(self.db / "shard-1")
        for words in (["query", "7,5,2"], ["table", "8x10"], ["check"], ["export", "8x10"]):
            self.refused(4, "shard-1 is missing", *words)
        self.refused_once(4, "shard-1 is missing", 3, "8x12")

    def test_another_number_of_ranks_is_refused_with_nothing_lost(self):
        self.mpi(3, "8x10", *SMALL)
        before = snapshot(self.db)
        for ranks in (1, 2, 4):
            self.refused_once(4, f"among 3 ranks, not {ranks}", ranks, "8x12")
        self.assertEqual(snapshot(self.db), before)

    def test_a_rank_that_fails_alone_ends_the_job(self):
        self.mpi(2, "8x10", *SMALL)
        self.launcher = [*self.launcher, "--mca", "btl", "tcp,self"]  # Shared memory is a file.
        limit_files = '[ "$OMPI_COMM_WORLD_RANK" = 0 ] || ulimit -f 64; exec "$@"'
        self.wrapper = ["sh", "-c", limit_files, "-"]
        self.refused_once(4, "rank 1: cannot write", 2, "13x15", *SMALL, "--quiet")

    def test_many_shards_get_their_open_files(self):
        self.mpi(12, "8x10", "--stripe-bits", 8, "--threads", 1)

        def allow(soft, hard):
            return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))}
        self.refused(4, "ulimit -n", "solve", "8x11", **allow(40, 40))
        self.chomp("solve", "8x11", **allow(40, 12 * 20))
        self.chomp("check", "--full")

    def test_a_damaged_shard_is_named_and_none_is_changed(self):
        self.mpi(2, "13x14", *SMALL)
        largest = max((self.db / "shard-1").glob("*.sst"), key=lambda path: path.stat().st_size)
        with largest.open("r+b") as file:
            file.seek(largest.stat().st_size // 2)
            file.write(b"damage")
        before = snapshot(self.db)
        self.refused_once(4, "rank 1: the store is damaged", 2, "13x15", *SMALL)
        self.assertEqual(snapshot(self.db), before)

    def test_bad_requests_are_refused_once(self):
        self.refused_once(2, "8y10", 2, "8y10")
        self.refused_once(2, "--nonsense", 2, "8x10", "--nonsense")
        self.refused_once(3, "63 bits", 2, "40x40")
        self.refused_once(3, "--memory", 2, "8x10", "--memory", "1M")
        self.assertFalse(self.db.exists())

    def test_tsv_is_the_table_alone(self):
        self.assertEqual(self.mpi(2, "8x10", "--min-moves", 2, "--format", "tsv"),
                         "rows\tcols\tbite_row\tbite_col\n8\t10\t4\t9\n8\t10\t5\t6\n")
        self.assertIn("digest", self.stderr)


if __name__ == "__main__":
    main()
