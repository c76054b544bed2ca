"""Shapes, the record, and what theorems know."""

import re
import shutil
from math import comb

from harness import ROOT, ChompTest, bites, main, recorded_openings, snapshot

STAIRCASE = ",".join(map(str, range(18, 0, -1)))


def documented_digest():
    """The functions that docs/store.md prints."""
    scope = {}
    for code in re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/store.md").read_text()):
        exec(code, scope)
    return scope["shape_digest"]


class Shapes(ChompTest):
    def test_the_counts_of_an_independent_solver(self):
        # A dense sieve with no segments, which equalled a brute force on random shapes.
        for shape, positions, count, moves in (
                ("30,2,1^25", 1564, 53, [(1, 27)]),
                ("60,40,9,7,5,3,2,2,1^4", 4717831, 38774, [(1, 50)]),
                ("5000,4000,3", 47998001, 8005, [(1, 6)])):
            answer = self.record("query", shape)
            self.assertEqual((answer["source"], bites(answer)), ("computed", moves))
            summary = self.record("solve", shape)
            self.assertEqual((summary["positions"], summary["p_positions"]), (positions, count))
            self.assertEqual(summary["shape"], answer["position"])
            self.assertEqual(self.record("query", shape), {**answer, "source": "store"})
        self.chomp("check", "--samples", 50)

    def test_every_command_takes_a_shape(self):
        shape, rows = "(12, 12, 7, 4, 4, 2, 1)", [12, 12, 7, 4, 4, 2, 1]
        self.assertFalse(self.record("solve", shape, "--dry-run")["solved"])
        self.assertFalse(self.db.exists())
        for command in (["table"], ["count"], ["grundy", "--table"]):
            header, *lines = self.tsv(*command, "7x12", "--db", "box")
            within = [line for line in lines if int(line[1]) <= rows[int(line[0]) - 1]]
            self.assertEqual(self.tsv(*command, shape), [header, *within])
        listed = [line["position"] for line in self.records("export", shape)]
        of_box = [line["position"] for line in self.records("export", "7x12", "--db", "box")]
        self.assertEqual(sorted(listed), sorted(position for position in of_box
                                                if all(map(int.__le__, position, rows))))
        self.assertEqual(sorted(line["position"] for line in
                                self.records("export", shape, "--min", "12,5", "--max", "12,9,3")),
                         sorted(p for p in listed if p[0] == 12 and 5 <= [*p, 0][1] <= 9
                                and [*p, 0, 0][2] <= 3))

        summary = self.record("solve", shape)
        self.assertEqual(summary["digest"], documented_digest()(listed, rows))
        for words in (["7,6,5,5,3,3,3,2^5"], [shape, "--db", "box"], [shape, "--no-store"]):
            self.assertEqual(self.record("solve", *words)["digest"], summary["digest"])
        self.assertEqual(self.record("info")["shapes"][0]["shape"], rows)
        self.assertEqual(self.tsv("info")[1][9], "12,12,7,4,4,2,1")
        self.chomp("check", "--full", "--transposed", shape, "--position", shape)
        self.chomp("plot", "atlas")

    def test_a_store_of_format_1_takes_shapes(self):
        shutil.copytree(ROOT / "tests/fixtures/format-1", self.db)
        boxes = self.record("info")["boxes"]
        before = snapshot(self.db / "shard-0")
        self.chomp("solve", "9,7,2")  # A stored box covers it.
        self.assertEqual(snapshot(self.db / "shard-0"), before)
        self.assertEqual(self.record("solve", "20^3")["shape"], [20, 20, 20])
        self.chomp("solve", "30,2,1^25")
        info = self.record("info")
        self.assertEqual((info["format_version"], info["boxes"][1:]), (3, boxes))
        self.chomp("check", "--full")

    def test_a_store_of_format_2_opens_and_widens(self):
        shutil.copytree(ROOT / "tests/fixtures/format-2", self.db)
        info = self.record("info")
        self.assertEqual([box["p_positions"] for box in info["boxes"]], [895])
        self.assertEqual(info["shapes"][0]["p_positions"], 53)
        self.assertEqual(self.record("query", "30,2,1^25")["source"], "store")
        self.chomp("check", "--full")
        self.chomp("solve", "40,40,5,2")
        self.assertEqual(len(self.record("info")["shapes"]), len(info["shapes"]) + 1)
        self.chomp("check", "--full")

    def test_refusals(self):
        self.refused(3, "63 bits", "solve", ",".join(map(str, range(9000, 0, -1))))
        self.assertLess(len(self.stderr), 1000)
        self.refused(3, "63 bits", "solve", "1000000^4,4^999990")
        self.refused(3, "of disk", "solve", "3000^3,3^3000")
        self.refused(2, "8x8 for a square", "solve", "8")
        self.refused(2, "must not grow", "solve", "8,10")
        self.assertFalse(self.db.exists())

    def test_play_and_grundy_values(self):
        self.assertEqual(self.tsv("line", "30,2,1^25")[1][-2:], ["1", "27"])
        self.assertIn("bite (1,27)", self.chomp("play", "30,2,1^25", stdin="hint\n"))
        self.assertEqual(len(self.tsv("strategy", "26,2,1^25")), 1 + 52)
        self.assertEqual([line[1] for line in self.tsv("grundy", "20,1^16", "26,2,1^25",
                                                       "1000000,1^999998")[1:]], ["3", "0", "1"])

    def test_long_thin_shapes(self):
        lines = self.tsv("table", "20000,1^20000")[1:]
        self.assertEqual((len(lines), {tuple(line[2:]) for line in lines}),
                         (39999, {("1", "2"), ("2", "1")}))
        self.assertEqual(self.tsv("grundy", "--table", "20000,1^20000")[-1],
                         ["20001", "1", "20000"])
        self.chomp("solve", "441,227,25")
        self.chomp("check", "--transposed", "441,227,25")
        self.chomp("check", "--samples", 20)
        self.refused(3, "past the limit", "grundy", "1000000,2,1^60")
        self.refused(3, "raise --memory", "query", "14^12,9", "--memory", "10M", "--db", "none")

    def test_one_piece_of_advice_settles_a_first_row(self):
        pattern = "?,180,180,8^6"
        self.chomp(*self.record("query", pattern, code=3)["solve"].split()[1:])
        self.assertEqual(self.record("query", pattern)["outcome"], "P")

    def test_the_advice_names_the_shape(self):
        answer = self.record("query", "100^3,3^40", code=3)
        self.assertEqual(answer["solve"], "chomp solve 100^3,3^40")
        self.assertNotIn("known_outcome", answer)
        self.assertEqual(self.record("solve", "100^3,3^40", "--dry-run")["positions"], 2000013850)
        self.assertEqual(self.record("solve", STAIRCASE, "--dry-run")["positions"],
                         comb(38, 19) // 20 - 1)


class Record(ChompTest):
    def test_every_recorded_board_is_answered_either_way_round(self):
        expected = {}
        for (rows, cols), moves in recorded_openings().items():
            if len(moves) > 1:
                expected[f"{rows}x{cols}"] = set(moves)
                expected[f"{cols}x{rows}"] = {(col, row) for row, col in moves}
        answers = dict(zip(expected, self.records("query", *expected)))
        self.assertEqual({board: set(bites(answer)) for board, answer in answers.items()}, expected)
        self.assertEqual([answers[board]["source"] for board in ("8x10", "13x36", "36x13")],
                         ["computed", "record", "record"])
        result = ",".join(map(str, answers["13x36"]["winning_moves"][0]["result"]))
        self.assertEqual(self.record("query", result)["outcome"], "P")
        self.assertEqual(self.record("query", "36^12,35", code=3)["known_outcome"], "N")
        self.assertEqual(len(self.record("cuboid", "13x36")["winning_moves"]), 2)
        self.assertFalse(self.db.exists())

    def test_the_atlas_needs_no_store(self):
        for box in ([], ["13x38"]):
            self.assertIn("<svg", self.chomp("plot", "atlas", *box))
        self.assertFalse(self.db.exists())
        alone = self.chomp("plot", "atlas")
        self.chomp("solve", "3x4")
        self.assertNotEqual(self.chomp("plot", "atlas"), alone)
        self.assertEqual(self.chomp("plot", "atlas", "--record"), alone)

    def test_nothing_is_verified_or_played_by_the_record(self):
        moves = bites(self.record("query", "22x23"))
        table = "".join(f"22,23,{row},{col}\n" for row, col in moves)
        self.assertIn("unknown", self.chomp("verify", "--file", "-", "--memory", "200M", code=3,
                                            stdin=table))
        self.chomp("solve", "3x4")
        self.refused(3, "chomp solve 22x23", "check", "--position", "22x23")
        for command in ("line", "play"):
            self.assertEqual(self.chomp(command, "22x23", code=3), "")


class KnownOutcomes(ChompTest):
    def test_a_whole_board_or_cuboid_is_a_win_in_every_format(self):
        for words in (["query", "30x40"], ["cuboid", "30x40"], ["cuboid", "9x9x9"],
                      ["divisors", "2^30*3^40"], ["divisors", "30030^3"],
                      ["divisors", "2^40*3^40", "--named", "2^30"]):
            record = self.record(*words, code=3)
            self.assertEqual([record[key] for key in ("outcome", "winning_moves", "known_outcome")],
                             ["unknown", None, "N"])
            self.assertIn("strategy stealing", record["reason"])
            line = dict(zip(*self.tsv(*words, code=3), strict=True))
            self.assertEqual((line["outcome"], line["known_outcome"], line["reason"]),
                             ("unknown", "N", record["reason"]))
            self.assertIn("the first player wins; the winning move needs ",
                          self.chomp(*words, code=3))

    def test_other_positions(self):
        self.assertIn("(2,2)", self.record("query", "30^29,7", code=3)["reason"])
        self.assertNotIn("known_outcome", self.record("query", "40^29,39", code=3))
        self.assertNotIn("known_outcome", self.record("query", "?,30^28", code=3))
        self.assertEqual(self.chomp("divisors", "2^30*3^40", "--named", "2^29*3^39", code=3), "")


if __name__ == "__main__":
    main()
