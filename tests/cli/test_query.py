"""query: its sources, formats and input files."""

import subprocess

from harness import ChompTest, bites, main, snapshot


class Query(ChompTest):
    def test_record_of_the_contract(self):
        self.chomp("solve", "3x3")
        before = snapshot(self.db)
        self.assertEqual(
            self.chomp("query", "2,2", "--format", "json"),
            '{"position":[2,2],"outcome":"N","winning_moves":[{"row":2,"col":2,"result":[2,1]}],'
            '"source":"store"}\n')
        self.assertEqual(snapshot(self.db), before)

    def test_sources_without_a_store(self):
        theorem, computed, unknown = self.records("query", "900,899", "8x10", "24x25", code=3)
        self.assertEqual((theorem["outcome"], theorem["source"]), ("P", "theorem"))
        self.assertEqual((bites(computed), computed["source"]), ([(4, 9), (5, 6)], "computed"))
        self.assertEqual((unknown["outcome"], unknown["solve"]), ("unknown", "chomp solve 24x25"))
        self.assertIsNone(unknown["winning_moves"])
        self.assertFalse(self.db.exists())

    def test_brackets_and_leading_zeros_reach_the_parser(self):
        answers = self.records("query", "[10,10,8]", "010,10,8", "10 10 8")
        self.assertEqual([answer["position"] for answer in answers], [[10, 10, 8]] * 3)

    def test_file_as_a_spreadsheet_saves_it(self):
        for ending in ("\n", "\r\n", "\r"):
            lines = ["\ufeffMy positions;;", "r1;r2;r3", ";;", "3;2;", "", "# note", '"2";"2";"1"']
            (self.dir / "in.csv").write_bytes(ending.join(lines).encode())
            answers = self.records("query", "--file", "in.csv")
            self.assertEqual([(answer["position"], answer["outcome"]) for answer in answers],
                             [([3, 2], "P"), ([2, 2, 1], "P")])
            self.assertIn("line 1: skipped the title 'My positions;;'", self.stderr)
            self.assertIn("from the columns r1, r2, r3", self.stderr)

    def test_bad_lines_keep_their_place(self):
        text = "8,10,10\n2,1\n=1+1\n\udcff\n24x25\n3\n"
        answers = self.records("query", "--file", "-", stdin=text, code=2)
        self.assertEqual([answer["outcome"] for answer in answers],
                         ["error", "P", "error", "error", "unknown", "N"])
        self.assertEqual(answers[2]["line"], 3)
        self.assertIn("line 1: rows must not grow", self.stderr)
        rows = self.tsv("query", "--file", "-", stdin=text, code=2)
        self.assertEqual({len(row) for row in rows}, {7})
        self.assertEqual(rows[3][0], "'=1+1")

    def test_a_spreadsheet_error_is_not_a_comment(self):
        text = "```\n3,2 # P\n5,#N/A,1\n#DIV/0!,2,1\n#NOTE: skipped\n```\n"
        answers = self.records("query", "--file", "-", stdin=text, code=2)
        self.assertEqual([answer["outcome"] for answer in answers], ["P", "error", "error"])

    def test_unusable_input(self):
        (self.dir / "wide.txt").write_bytes("3,2\n".encode("utf-16"))
        self.refused(2, "UTF-8", "query", "--file", "wide.txt")
        self.refused(2, "no position", "query", "--file", "-", "--quiet", stdin="just words\n")
        self.refused(4, "absent.txt", "query", "--file", "absent.txt")
        self.refused(4, "directory", "query", "--file", ".")
        self.refused(2, "--file", "query")

    def test_limits(self):
        self.refused(3, "limit", "query", "1^1000001")
        answers = self.records("query", "--file", "-", stdin="1," * 5000000 + "\n2,1\n", code=2)
        self.assertEqual([answer["outcome"] for answer in answers], ["error", "P"])
        self.assertIn("limit", self.stderr)

    def test_answers_a_pipe_line_by_line(self):
        process = self.start("query", "--file", "-", "--format", "json", stdin=subprocess.PIPE)
        process.stdin.write("2,1\n")
        process.stdin.flush()
        self.assertIn('"P"', process.stdout.readline())


if __name__ == "__main__":
    main()
