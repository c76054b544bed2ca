"""The limits that batch systems set. The sanitizers reserve too much address space for these."""

import json
import resource
import shutil
from urllib.request import ProxyHandler, build_opener

from harness import ChompTest, bites, main, results


def limit(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


class Limits(ChompTest):
    def test_a_solve_finishes_or_names_the_limit(self):
        finished = set()
        for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            for kilobytes, threads in ((900_000, 48), (400_000, 3), (250_000, 2), (180_000, 3),
                                       (140_000, 2), (100_000, 2), (60_000, 3)):
                shutil.rmtree(self.db, ignore_errors=True)
                with self.subTest(kind=kind, kilobytes=kilobytes):
                    records = self.records("solve", "16x16", "--threads", threads, code=(0, 3),
                                           **limit(kind, kilobytes << 10))
                    if self.code == 3:
                        self.assertIn("ulimit -v", self.stderr)
                        continue
                    self.assertEqual(records[0]["p_positions"], 3317972)  # CharCoding/Chomp
                    finished.add(kilobytes)
        self.assertLessEqual({900_000, 400_000, 250_000, 180_000}, finished)

    def test_caches_that_fill_the_limit_do_not_end_the_solve(self):
        # With more threads, any room that each takes unaccounted weighs more.
        for threads in (4, 8):
            shutil.rmtree(self.db, ignore_errors=True)
            with self.subTest(threads=threads):
                record = self.record("solve", "10x44", "--threads", threads, "--memory", "4G",
                                     **limit(resource.RLIMIT_AS, 500_000 << 10))
                self.assertIn(["10", "44", str(record["p_positions"]), record["digest"]],
                              results("digests.tsv"))

    def test_the_default_memory_respects_the_limit(self):
        estimate = self.record("solve", "21x21", "--dry-run",
                               **limit(resource.RLIMIT_AS, 500 << 20))
        self.assertLess(estimate["estimated_memory_bytes"], 400 << 20)

    def test_the_other_commands_work_within_a_limit(self):
        limited = limit(resource.RLIMIT_AS, 400 << 20)
        for words in (["table", "12x20"], ["check"], ["grundy", "9x9"], ["verify", "8x10"]):
            self.chomp(*words, "--threads", 48, **limited)
        self.assertEqual(bites(self.record("query", "14x16", "--threads", 48, **limited)),
                         [(3, 12), (9, 10)])

    def test_a_higher_limit_refuses_nothing_that_a_lower_one_takes(self):
        taken = False  # Where that starts depends on the size of the libraries.
        for megabytes in range(140, 700, 8):
            self.chomp("solve", "12x16", "--dry-run", "--threads", 8,
                       code=0 if taken or megabytes >= 180 else (0, 3),
                       **limit(resource.RLIMIT_AS, megabytes << 20))
            taken = self.code == 0

    def test_the_server_answers_on_the_threads_that_it_can_get(self):
        def limit_stacks():
            resource.setrlimit(resource.RLIMIT_STACK, (64 << 20, 64 << 20))
            resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
        address = self.start("serve", "--port", 0, preexec_fn=limit_stacks).stdout.readline()
        opener = build_opener(ProxyHandler({}))
        with opener.open(address.strip() + "api/position?rows=8x10", timeout=60) as response:
            self.assertEqual(bites(json.load(response)), [(4, 9), (5, 6)])

    def test_running_out_of_memory_is_no_crash(self):
        self.refused(3, "out of memory", "verify", "--file", "-", "--quiet",
                     stdin="2x3 (2,3)\n" * 2_000_000, **limit(resource.RLIMIT_AS, 205 << 20))


if __name__ == "__main__":
    main()
