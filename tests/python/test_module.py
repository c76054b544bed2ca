import doctest
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import chomp


def work_everywhere(width):
    return (chomp.query([width] * 5).outcome, chomp.solve((6, width)).p_positions,
            chomp.grundy([width, 1, 1, 1]))


class Module(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.db = Path(directory.name) / "store"
        os.environ["CHOMP_DB"] = str(self.db)

    def test_solve_and_table(self):
        summary = chomp.solve((6, 13))
        self.assertEqual((summary.positions, summary.p_positions), (27131, 895))
        self.assertEqual(chomp.solve("13 x 6", db=self.db, threads=1, memory="1G").digest,
                         summary.digest)
        self.assertEqual(chomp.table("8x10", min_moves=2), {(8, 10): [(4, 9), (5, 6)]})
        self.assertEqual(chomp.table((1, 2)), {(1, 1): [], (1, 2): [(1, 2)]})

    def test_shapes(self):
        rows = (30, 2) + (1,) * 25
        summary = chomp.solve(rows)
        self.assertEqual((summary.positions, summary.p_positions, summary.shape), (1564, 53, rows))
        self.assertEqual(len(list(chomp.p_positions("30,2,1^25"))), 53)
        self.assertEqual(chomp.table("3,2"), {(1, 1): [], (1, 2): [(1, 2)], (1, 3): [(1, 2)],
                                              (2, 1): [(2, 1)], (2, 2): [(2, 2)]})
        self.assertEqual(chomp.grundy_table([3, 1, 1]),
                         {(1, 1): 0, (1, 2): 1, (1, 3): 2, (2, 1): 1, (3, 1): 2})
        self.assertIsNone(chomp.solve((3, 2)).shape)
        self.assertEqual(chomp.query("13x36").source, "record")
        self.assertIn("chomp solve 100^3,3^40", chomp.query("100^3,3^40").remedy)

    def test_devices(self):
        for call in (chomp.solve, chomp.table, chomp.p_positions):
            with self.assertRaisesRegex(chomp.LimitError, "GPU 999 cannot be used"):
                call("6x13", device="gpu:999", device_memory="1G")
        with self.assertRaises(chomp.InputError):
            chomp.solve("6x13", device="tpu")
        self.assertFalse(self.db.exists())
        self.assertEqual(chomp.solve("6x13", device="CPU").p_positions, 895)

    def test_a_query_makes_no_store_and_sees_a_later_solve(self):
        self.assertEqual(chomp.query([10] * 8),
                         chomp.Answer((10,) * 8, "N", [(4, 9), (5, 6)], "computed", None))
        self.assertFalse(self.db.exists())
        chomp.solve("8x10")
        self.assertEqual(chomp.query("10^8").source, "store")
        self.assertEqual(chomp.query(range(3, 1, -1)).winning_moves, [])

    def test_an_unknown_position_has_no_list_of_moves(self):
        answer = chomp.query("25x26")
        self.assertEqual((answer.outcome, answer.winning_moves), ("unknown", None))
        self.assertIn("chomp solve 25x26", answer.remedy)
        self.assertEqual(answer.known_outcome, "N")
        self.assertIn("strategy stealing", answer.reason)

    def test_p_positions(self):
        self.assertEqual(list(chomp.p_positions((2, 2500))),
                         [(1,)] + [(n + 1, n) for n in range(1, 2500)])
        self.assertEqual(len(set(chomp.p_positions("13x6"))), 895)
        self.assertEqual(sorted(chomp.p_positions("3x3")),
                         [(1,), (2, 1), (2, 2, 1), (3, 1, 1), (3, 2)])

    def test_grundy(self):
        self.assertEqual(chomp.grundy([7]), 6)  # One row is a Nim heap.
        self.assertEqual(chomp.grundy_values([(4, 1, 1), "2,1"]), [3 ^ 2, 0])  # An L is two.
        self.assertEqual(chomp.grundy_table("1x3"), {(1, 1): 0, (1, 2): 1, (1, 3): 2})

    def test_the_manual_is_right(self):
        page = Path(__file__).resolve().parents[2] / "docs" / "api.md"
        failed, tried = doctest.testfile(str(page), module_relative=False)
        self.assertEqual((failed, tried > 0), (0, True))

    def test_a_forked_child_works_after_the_parent_has(self):
        work_everywhere(9)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(work_everywhere, [13]).get(60), ("N", 895, 12 ^ 3))
        self.assertEqual(work_everywhere(14)[2], 13 ^ 3)

    def fork_and_query(self, before):
        """Returns what the child printed. Both processes end as a script does, by sys.exit()."""
        script = f"""
import os, sys, threading, time, chomp
from concurrent.futures import ThreadPoolExecutor
pool = ThreadPoolExecutor(2)
{before}
if os.fork() == 0:
    try:
        print(chomp.query("8x10").winning_moves, chomp.solve("9x14").rows)
    except chomp.Error as error:
        print(error)
    sys.exit(0)
sys.exit(os.wait()[1] != 0)
"""
        return subprocess.run([sys.executable, "-c", script], check=True, timeout=120, text=True,
                              stdout=subprocess.PIPE).stdout

    def test_a_child_works_and_exits_after_other_threads_have_solved(self):
        solved = 'pool.submit(chomp.table, "6x13").result(); chomp.query("7x9")'
        self.assertEqual(self.fork_and_query(solved), "[(4, 9), (5, 6)] 9\n")

    def test_a_child_forked_during_a_call_says_so_and_exits(self):
        solving = f"""pool.submit(chomp.solve, "17x18", threads=1)
while not os.path.exists({str(self.db / "shard-0" / "staging")!r}): time.sleep(0.001)"""
        self.assertIn("forked during a call", self.fork_and_query(solving))

    def test_calls_keep_working_under_a_limit_on_the_address_space(self):
        script = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[1]) << 20,) * 2)
import chomp
print([chomp.solve((rows, 13), db=sys.argv[2]).p_positions for rows in (4, 5, 6)][-1],
      chomp.query("8x10", db=sys.argv[2]).winning_moves)
"""
        for megabytes in ("350", "400", "900"):
            printed = subprocess.check_output(
                [sys.executable, "-c", script, megabytes, self.db / megabytes], text=True)
            self.assertEqual(printed, "895 [(4, 9), (5, 6)]\n")

    def test_errors(self):
        for bad in ([8, 10], [], [-1], "x"):
            with self.assertRaises(chomp.InputError):
                chomp.query(bad)
        self.assertTrue(issubclass(chomp.InputError, ValueError))
        self.assertRaises(TypeError, chomp.query, [2.5])
        self.assertRaises(TypeError, chomp.grundy_values, "32")
        for options in ({"threads": 0}, {"threads": 5000}, {"memory": "lots"}, {"db": ""}):
            self.assertRaises(chomp.InputError, chomp.solve, "2x2", **options)
        self.assertRaises(chomp.LimitError, chomp.solve, "40x40")
        self.assertRaises(chomp.StoreError, chomp.solve, "2x2", db=__file__)

    def test_other_threads_run_and_ctrl_c_stops_the_work(self):
        # Each takes far longer than the timer, which can fire only if the GIL is released.
        for work in (lambda: chomp.solve("20x20", threads=1), lambda: chomp.grundy("16x16")):
            signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, work)
        self.assertEqual(chomp.query("19^18,18,17").outcome, "unknown")
        self.assertEqual(chomp.solve("6x13").p_positions, 895)


if __name__ == "__main__":
    unittest.main()
