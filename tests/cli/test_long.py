"""Very long positions, and answers in part.

The expected moves follow from the rule, and were found with no periods by a separate program.
"""

import xml.etree.ElementTree as ElementTree

from harness import ChompTest, bites, main, recorded_openings

KNOWN = {"1000000,10,10,10": ([(1, 26)], "shortened"),
         "100000,70000,3": ([(1, 6)], "periods"),
         "900011,900007,5": ([], "periods"),
         "800005,800001,4,2": ([], "periods"),
         "800004,800000,4,2": ([(1, 800003)], "periods"),
         "900000,899990,7,4": ([(1, 11)], "periods"),
         "500000,4,3,1^400000": ([(1, 400003)], "shortened"),
         "400003,4,3,1^400000": ([(1, 400003), (2, 2), (400003, 1)], "arms")}


class Long(ChompTest):
    def test_each_family_and_its_transpose(self):
        for position, (moves, source) in KNOWN.items():
            line = self.tsv("query", position)[1]
            self.assertEqual(line[2], " ".join(f"({row},{col})" for row, col in moves), position)
            self.assertIn(line[3], ("arms", source) if "^" in position else (source,))
            turned = self.tsv("query", position, "--notation", "columns")[1]
            self.assertEqual(turned[2], " ".join(f"({row},{col})" for row, col in sorted(
                (col, row) for row, col in moves)))
            self.assertLess(len(line[0] + turned[0]), 70)
        self.assertFalse(self.db.exists())

    def test_three_rows_agree_with_the_record(self):
        # A winning opening of a board is one bite, so the record decides these without the periods.
        [(row, col)] = recorded_openings()[3, 3000]
        rows = ",".join(str(3000 if i < row else col - 1) for i in (1, 2, 3))
        answer = self.record("query", rows.replace("3000", "1000000", 1))
        self.assertEqual(bites(answer), [(1, 3001)])
        self.assertEqual(len(bites(self.record("query", "3x5000"))), 1)  # Sheiner, 2026.

    def test_text_has_powers(self):
        self.assertIn("bite (1,400003) leaves 400002,4,3,1^400000\n",
                      self.chomp("query", "500000,4,3,1^400000"))

    def test_a_long_row_is_answered_from_a_shorter_one_on_record(self):
        self.assertEqual(bites(self.record("query", "1000000,64,36^9")), [(1, 65)])
        self.refused(3, "chomp solve", "play", "1000000,64,36^9")

    def test_other_commands_get_the_same_answers(self):
        self.assertEqual(self.tsv("line", "100000,70000,3")[1][-2:], ["1", "6"])
        self.assertIn("bite (1,26)", self.chomp("play", "1000000,10,10,10", stdin="hint\n"))
        lines = "position\toutcome\n" + "".join(
            f"{position}\t{'N' if moves else 'P'}\n" for position, (moves, _) in KNOWN.items())
        self.chomp("verify", "--file", "-", stdin=lines)
        self.assertIn("900011,900007,5", self.chomp(
            "verify", "--file", "-", stdin=lines.replace("5\tP", "5\tN"), code=1))

    def test_a_game_is_advised_a_solve(self):
        self.refused(3, "run chomp solve", "line", "100000,100000,14000")

    def test_any_row_may_be_open(self):
        found = self.records("query", "?,900007,5", "900011,?,5", "900011,900007,?", "3,2,?")
        self.assertEqual([answer["position"] for answer in found],
                         3 * [[900011, 900007, 5]] + [[3, 2]])
        self.assertEqual([found[1]["length"], found[3]["length"]], [900007, 0])
        self.assertIn("no length of row 2 makes it P", self.chomp("query", "9,?,1"))
        self.assertEqual(self.record("query", "--file", "-", stdin="a;b;c\n4;2;?\n")["length"], 2)
        for text in ("?,?", "5,?4", "5,?^2", "5?"):
            self.refused(2, "one whole row", "query", text)
        self.refused(2, "must not grow", "query", "3,?,4")

    def test_the_advised_solve_is_of_the_shortened_position(self):
        self.assertEqual(self.record("query", "700000,100^8", code=3)["solve"],
                         "chomp solve 901,100^8")


class InPart(ChompTest):
    def test_one_known_child_decides_the_outcome(self):
        for position, known in (("65,64,36^9", [(1, 65), (3, 1)]), ("64,62,36^9", []),
                                ("25^24,24", [(2, 2)])):
            answer = self.record("query", position, code=3)
            self.assertEqual((answer["outcome"], answer["winning_moves"], answer["known_outcome"]),
                             ("unknown", None, "N"))
            self.assertEqual(bites({"winning_moves": answer["known_winning_moves"]}), known)

    def test_every_format_says_that_there_may_be_more(self):
        text = self.chomp("query", "25^24,24", code=3)
        self.assertRegex(text, r"(?s): N, .*bite \(2,2\) leaves.*there may be more")
        self.assertNotIn("unknown", text)
        self.assertIn("(3,1) and perhaps more", self.tsv("query", "65,64,36^9", code=3)[1][-1])

    def test_a_stored_child_counts(self):
        # 8x10 is won by (4,9), and 10,10,10,8^5 is what the bite (9,1) leaves here.
        position = "10,10,10,8^90"
        self.assertNotIn("known_outcome", self.record("query", "10,10,9,8^90", code=3))
        self.chomp("solve", "8x10")
        known = self.record("query", position, code=3)["known_winning_moves"]
        self.assertIn((9, 1), bites({"winning_moves": known}))


class Everyday(ChompTest):
    def test_grundy_values_of_two_rows(self):
        # A value is 0 just for the P-positions, whose first row is one longer.
        values = self.tsv("grundy", "1000000,999999", "2^999999,1", "2x1000000")[1:]
        self.assertEqual([line[1] for line in values], ["0", "0", "1499999"])
        self.assertEqual(self.tsv("grundy", "--table", "2x100000")[-1], ["2", "100000", "149999"])

    def test_the_record_as_a_table(self):
        self.assertEqual(self.tsv("table", "10x8", "--record"),
                         self.tsv("table", "10x8", "--no-store"))
        triples = self.records("table", "--record", "--min-moves", 3)
        self.assertIn((10, 42), [(board["rows"], board["cols"]) for board in triples])
        self.refused(3, "lacks boards within 8x200: of 8 rows, it has them up to 125 columns",
                     "table", "8x200", "--record")
        self.refused(2, "BOX", "table")
        self.assertFalse(self.db.exists())

    def test_dry_runs_start_nothing_and_do_not_speak_of_a_gpu(self):
        expected = self.record("solve", "20x20", "--dry-run")
        for command in ("table", "count"):
            self.assertEqual(self.record(command, "20x20", "--dry-run"), expected)
            self.assertEqual(self.stderr, "")
        self.assertIn("rows,cols", self.chomp("table", "9x9", "--dry-run", "--format", "csv"))
        self.assertFalse(self.db.exists())

    def test_a_sheet_is_svg(self):
        svg = ElementTree.fromstring(self.chomp("plot", "sheet", 3))
        # With a third row of 3, the P-positions are 6,3,3 and 7,4,3 and 5,5,3. One more is the key.
        self.assertEqual(len(svg.findall("{*}circle")), 3 + 1)
        self.refused(3, "at most 1000", "plot", "sheet", 1001)


if __name__ == "__main__":
    main()
