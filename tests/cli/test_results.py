"""The tables in results/ must agree with each other, with their README and with a new search."""

from harness import ROOT, ChompTest, bites, main, recorded_openings, results

OPENINGS = recorded_openings()
DIGESTS = {(int(rows), int(cols)): (int(count), digest)
           for rows, cols, count, digest in results("digests.tsv")}
PROOFS = {(int(rows), int(cols)): (int(count), digest)
          for rows, cols, count, digest, *_ in results("proofs.tsv")}


class Results(ChompTest):
    def test_each_board_stands_once_and_all_within_it_are_there(self):
        for name in ("openings.tsv", "digests.tsv"):
            lines = [tuple(map(int, line[:3])) for line in results(name)]
            self.assertEqual(lines, sorted(set(lines)))
        boards = {(1, 1), *OPENINGS}
        for rows, cols in OPENINGS:
            self.assertLessEqual(rows, cols)
            self.assertIn((min(rows, cols - 1), max(rows, cols - 1)), boards)
            self.assertIn((max(1, rows - 1), cols), boards)
        self.assertLessEqual(set(DIGESTS), boards)

    def test_every_board_lies_within_a_proved_box(self):
        self.assertEqual([board for board in OPENINGS if not any(
            board[0] <= rows and board[1] <= cols for rows, cols in PROOFS)], [])

    def test_each_proof_is_of_a_recorded_board_and_has_its_digest(self):
        for board, tally in PROOFS.items():
            self.assertIn(board, OPENINGS)
            self.assertEqual(tally, DIGESTS[board])

    def test_the_readmes_say_how_far_the_record_reaches(self):
        self.assertIn(f"the {len(OPENINGS):,} solved boards", (ROOT / "README.md").read_text())
        text = (ROOT / "results" / "README.md").read_text()
        stated = [line.split("|")[2:-1] for line in text.splitlines()
                  if line.startswith(("| Rows | 1", "| Columns, up to"))]
        for span, cols in zip(*stated, strict=True):
            ends = [int(end) for end in span.split("–")]
            for rows in range(ends[0], ends[-1] + 1):
                self.assertEqual(int(cols), max(c for r, c in OPENINGS if r == rows), rows)

    def test_a_query_says_that_a_recorded_board_is_proved(self):
        boards = [(rows, cols) for rows, cols in OPENINGS
                  if 4 <= rows < cols and (rows, cols + 1) not in OPENINGS]
        for form in ("{}x{}", "{1}x{0}"):
            answers = self.records("query", *(form.format(*board) for board in boards))
            self.assertEqual([answer["proved"] for answer in answers], [True] * len(boards))
        self.assertIn("\n  note: proved from the rules\n", self.chomp("query", "42^4,35^6"))
        self.assertEqual(self.tsv("query", "10x42")[1][3:5], ["record", "proved from the rules"])
        self.assertNotIn("proved", self.record("query", "8x10"))

    def test_an_answer_from_the_record_is_read_back(self):
        for form in ("text", "tsv", "json"):
            answers = self.chomp("query", "10x42", "22x23", "--format", form)
            self.assertEqual(self.chomp("query", "--file", "-", "--format", form, stdin=answers),
                             answers)
            answer = self.chomp("query", "14x17", "--format", form)
            self.assertIn("record", answer)
            self.chomp("verify", "--file", "-", stdin=answer)

    def test_a_new_search_proves_the_same(self):
        search = ["search", "--rows", "4-14", "--positions", "1e8", "--prove"]
        found = self.records(*search)
        self.assertGreater(len(found), 400)
        for line, tally in zip(found, self.records(*search, "--digests")):
            self.assertEqual(bites(line), OPENINGS[line["rows"], line["cols"]])
            self.assertEqual((tally["p_positions"], tally["digest"]),
                             DIGESTS[tally["rows"], tally["cols"]])

    def test_the_readme_lists_every_board_with_several_openings(self):
        text = (ROOT / "results" / "README.md").read_text()
        for (rows, cols), moves in OPENINGS.items():
            if len(moves) > 1:
                self.assertIn(f"{cols}: " + " ".join(f"({row},{col})" for row, col in moves), text)

    def test_the_wide_atlas_has_a_cell_for_each_of_them(self):
        several = sum(len(moves) == 2 and cols > 64 for (_, cols), moves in OPENINGS.items())
        narrow, wide = (self.chomp("plot", "atlas", *option).count(">2</text>")
                        for option in ([], ["--wide"]))
        self.assertEqual(wide - narrow, several + 1)  # One more is the number of row 2.


if __name__ == "__main__":
    main()
