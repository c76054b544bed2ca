"""The functions beyond solving and querying. They are thin, so each is asked one known thing."""

import importlib.util
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import chomp

ROOT = Path(__file__).resolve().parents[2]
TWO = [(4, 9), (5, 6)]  # The openings of 8x10, from Winning Ways.


class Studies(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.dir = Path(directory.name)
        os.environ["CHOMP_DB"] = str(self.dir / "store")

    def test_tables_of_boards(self):
        self.assertEqual(chomp.count("3x4")[-1], (3, 4, 7))  # A029899
        self.assertEqual(chomp.grundy_boards((3, 3))[-1].grundy, 5)  # A225366
        self.assertEqual(chomp.remoteness_boards("2x2"),
                         [(1, 1, 0), (1, 2, 1), (2, 1, 1), (2, 2, 3)])
        self.assertEqual(chomp.atlas("8x10")[-1], (8, 10, TWO))

    def test_proofs(self):
        found = chomp.search(8, positions=5e4, prove=True, keep=True)
        self.assertEqual(found[-1][:3], (8, 10, TWO))
        chomp.solve("7x24")
        self.assertEqual(chomp.info().holds[0].proved_share, 0)
        self.assertEqual(chomp.check(time=0.001)[-1][:2], ("unproved", "7x24"))
        self.assertEqual(chomp.check()[-1].check, "full")
        self.assertEqual({hold.proved_share for hold in chomp.info().holds}, {1})

    def test_search(self):
        seen = []
        found = chomp.search("6-8", positions=1e5, min_moves=2, found=seen.append)
        self.assertEqual([board[:3] for board in found],
                         [(6, 13, [(4, 12), (5, 9)]), (8, 10, TWO)])
        self.assertEqual((sorted(seen), found[0].p_positions), (found, 895))
        self.assertEqual(found.reach[0], (6, 16, "positions"))  # 6x17 has 100,946.
        for rows, budget in ((6, {}), (0, {"time": 1}), ("8-6", {"time": "1s"}),
                             (6, {"disk": "x"})):
            self.assertRaises(chomp.InputError, chomp.search, rows, **budget)

    def test_positions(self):
        self.assertEqual([a.winning_moves for a in chomp.query_all(["8x10", (2, 1), "40x41"])],
                         [TWO, [], None])
        self.assertEqual(chomp.rows_of("####/##/##", "grid"),
                         chomp.rows_of([3, 3, 1, 1], "columns"))
        self.assertEqual(chomp.line([2, 2])[0], ((2, 2), "N", (2, 2)))
        self.assertEqual(chomp.line([2, 2], shortest=True)[3:], [((1,), "P", None)])
        self.assertEqual(chomp.strategy("2,1"),
                         [((1, 2), (1, 1), [(2, 1)]), ((2, 1), (2,), [(1, 2)])])
        self.assertEqual((chomp.remoteness("2,1"), chomp.remoteness_values([[9], [1]])),
                         (2, [1, 0]))
        self.assertRaises(chomp.InputError, chomp.strategy, "2x2")
        self.assertRaises(chomp.LimitError, chomp.line, "40x41")

    def test_counts_and_periods(self):
        self.assertEqual(chomp.count_by_cells(20)[-1], (20, 627, 42))  # A112470
        self.assertEqual(chomp.stats("2x2"), [(None, 0, 2, (1,)), (None, 1, 3, (1, 1))])
        self.assertIn((20, 1, 384), [line[:3] for line in chomp.stats(cells=20, by_cells=True)])
        self.assertEqual(len(chomp.with_moves(2, cells=7)), 3)  # A112473
        self.assertEqual([line[:2] for line in chomp.periods(["4,2", (8, 3), ()])],
                         [((4, 2), 2), ((8, 3), 16), ((), 1)])  # Sun
        self.assertEqual(len(chomp.periods_within("2x3")), 10)
        self.assertEqual(chomp.three_rows(120)[120].period, 2)  # Nivasch
        for call in (chomp.stats, lambda: chomp.stats("2x2", cells=3), lambda: chomp.three_rows(-1),
                     lambda: chomp.count_by_cells(0), lambda: chomp.count_by_cells(2 ** 40)):
            self.assertRaises(chomp.InputError, call)

    def test_verify_and_check(self):
        self.assertEqual([(v.name, v.passed) for v in chomp.verify("8x10")], [("8x10", True)])
        table = self.dir / "mine.csv"
        table.write_text("rows,cols,bite_row,bite_col\n3,5,2,3\n")
        report = chomp.verify_file(table)
        self.assertEqual((report.passed, report.findings[0][:3], report.suggestion),
                         (False, ("wrong", "3x5", (2, 3)), "--zero-based"))
        self.assertEqual((report.claims, report.unchecked_columns), (1, []))
        self.assertTrue(chomp.verify_file(table, zero_based=True).passed)
        self.assertRaises(chomp.StoreError, chomp.check)
        chomp.solve("6x13")
        checks = [*chomp.check(full=True), chomp.check_position("6x13"),
                  chomp.check_transposed("6x13")]
        self.assertEqual({check.check: check.passed for check in checks},
                         dict.fromkeys(["full", "digest", "bytes", "position", "transposed"], True))

    def test_the_related_games(self):
        self.assertEqual(chomp.divisors("2^7*3^9"), sorted([2 ** 3 * 3 ** 8, 2 ** 4 * 3 ** 5]))
        self.assertEqual(chomp.divisors(6, named=[6]), [])
        self.assertEqual(chomp.cuboid([3, 3, 3]), [(2, 2, 2)])
        self.assertEqual([list(chomp.takeaway(20, last_wins=wins)) for wins in (False, True)],
                         [[3], []])
        self.assertEqual(chomp.doble_round([8, 10, 20, 10 ** 30]), [2])

    def test_a_notebook_can_draw(self):
        for shown in (chomp.query("8x10"), chomp.atlas("8x10"), chomp.search(6, positions=1e5)):
            self.assertTrue(ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg"))
        for shown in (chomp.query("40x41"), chomp.query("1000x1000"), chomp.Atlas()):
            self.assertIsNone(shown._repr_svg_())

    def test_progress_is_reported_and_can_stop_the_work(self):
        def stop(activity, share):
            raise TimeoutError(activity, 0 <= share <= 1)

        with self.assertRaises(TimeoutError) as caught:
            chomp.solve("20x20", progress=stop)
        self.assertEqual(caught.exception.args, ("solving", True))

    @unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
    def test_pandas_takes_the_tables(self):
        import pandas
        self.assertEqual(list(pandas.DataFrame(chomp.atlas("2x2"))),
                         ["rows", "cols", "winning_moves"])
        self.assertEqual(list(pandas.DataFrame(chomp.query_all(["2,1", "2,2"])).outcome),
                         ["P", "N"])

    def test_the_example_runs(self):
        printed = subprocess.check_output([sys.executable, ROOT / "docs" / "study.py"], text=True,
                                          cwd=self.dir)
        # The boards of arXiv 2608.11290 that are within its budget.
        self.assertEqual([line.split()[:2] for line in printed.splitlines()[1:-1]],
                         [["6", "13"], ["8", "10"], ["9", "10"], ["10", "14"], ["12", "13"]])
        self.assertTrue((self.dir / "smallest.svg").is_file())

    def test_the_store_can_be_looked_after(self):
        self.assertFalse(chomp.plan("6x13").solved)
        self.assertIn("memory allowed", chomp.plan("22x22", memory="10M").obstacle)
        self.assertEqual(chomp.solve("6x13", store=False).p_positions, 895)
        self.assertRaises(chomp.StoreError, chomp.info)
        chomp.solve("7x14")
        chomp.solve("6x13")
        self.assertTrue(chomp.plan("6x13").solved)
        self.assertEqual([(hold.shape, hold.within) for hold in chomp.info().holds],
                         [("6x13", "7x13"), ("7x14", None)])
        [copied] = chomp.copy("6x13", source=self.dir / "store", db=self.dir / "other")
        self.assertEqual(copied[:2], ("6x13", True))
        self.assertEqual(chomp.info(db=self.dir / "other").holds[0].p_positions, 895)
        self.assertEqual(chomp.drop("7x14", dry_run=True)[:3], (["7x14"], None, ["6x13"]))
        self.assertEqual(chomp.drop("7x14", to=9).kept, "7x9")
        self.assertEqual(chomp.plan_search(8, positions=43757)[0][:3], (8, 10, "positions"))

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "NumPy is optional")
    def test_the_p_positions_as_an_array(self):
        self.assertEqual(chomp.p_positions_array("2x3").tolist(), [[1, 0], [2, 1], [3, 2]])
        for board, rows in (("9x14", 9), ("9x9", 9), ("14x5", 14), ("9,9,4,1", 4)):
            self.assertEqual(chomp.p_positions_array(board).tolist(),
                             [[*row, *[0] * (rows - len(row))] for row in chomp.p_positions(board)])
        self.assertEqual(chomp.p_positions_array("2x9", min_rows=[3, 3], max_rows=[3]).shape,
                         (0, 2))

    def test_what_the_commands_answer_besides(self):
        self.assertEqual(list(chomp.p_positions("2x9", min_rows=[3], max_rows=[4])),
                         [(3, 2), (4, 3)])
        for pattern in ("?,2,2", "4,?,2", "4,2,?"):
            self.assertEqual(chomp.fill_row(pattern).position, (4, 2, 2))
        self.assertRaisesRegex(chomp.InputError, "open", chomp.fill_row, "4,2,2")
        self.assertEqual(chomp.query("100000,70000,3").winning_moves, [(1, 6)])
        self.assertEqual(chomp.query("65,64,36^9").known_winning_moves, [(1, 65), (3, 1)])
        self.assertEqual(chomp.query("3x14000", time="1min").source, "periods")
        self.assertEqual(chomp.three_row_sheet(3).p_positions, [3, 3, 0])
        self.assertIn("<svg", chomp.three_row_sheet(3).svg())
        self.assertEqual(chomp.turn_at("3x3").move, (2, 2))
        self.assertEqual(chomp.three_row_openings(5)[-1], (3, 5, [(3, 4)]))
        self.assertEqual(chomp.three_row_sequence("a029899", 4), [0, 1, 3, 5, 7])
        self.assertIn((8, 10, [(4, 9), (5, 6)]), chomp.record())
        proved = chomp.record(only_proved=True)
        self.assertIn((42, 10, [(26, 8), (30, 7), (36, 5)]), proved)
        self.assertEqual(list(proved), list(chomp.record()))
        self.assertEqual([chomp.query(board).proved for board in ("10x42", "2x5", "22x23")],
                         [True, None, True])
        self.assertIn("<svg", chomp.atlas("3x9").svg(rows=3))

    def test_remarks_reach_the_logger(self):
        path = self.dir / "list.txt"
        path.write_text("My list\n2,1\n")
        with self.assertLogs("chomp", "INFO") as logged:
            self.assertEqual(chomp.verify_file(path).skipped_titles, 1)
        self.assertIn("skipped the title 'My list'", logged.output[0])
        with self.assertLogs("chomp", "WARNING"):
            self.assertEqual(chomp.line("40x40", shortest=True)[0].move, (2, 2))
        self.assertRaises(chomp.InputError, chomp.verify_file, path, min_moves=2)

    def test_the_interpreter_ends_while_a_daemon_thread_is_in_a_call(self):
        program = """if True:
            import chomp, threading
            solving = threading.Event()
            def work():
                chomp.solve("20x20", progress=lambda *_: solving.set())
            threading.Thread(target=work, daemon=True).start()
            solving.wait()"""
        ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        self.assertEqual((ended.returncode, ended.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
