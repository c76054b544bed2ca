"""Files of positions as researchers save them. Each is read right, or refused with the cause."""

from harness import ChompTest, main

TWO = [[4, 2, 2], [3, 1, 1]]


class Positions(ChompTest):
    def read(self, text, *options, code=0):
        """The positions, or "error" in the place of one. Both commands must read the same."""
        query, grundy = (
            [answer.get("position", "error") for answer in
             self.records(command, "--file", "-", *options, stdin=text, code=code)]
            for command in ("grundy", "query"))
        self.assertEqual(query, grundy)
        return query

    def test_a_header_decides_which_columns_are_rows(self):
        for text in ("id,a,b,c\n7,4,2,2\n9,3,1,1\n",
                     "a;b;Case No.;c\n4;2;7;2\n3;1;9;1\n",
                     "r1\tr2\tr3\tcount\n4\t2\t2\t1\n3\t1\t1\t1\n",
                     "r3,r2,r1,anything\n2,2,4,1\n1,1,3,1\n",
                     "Run 4\n\nid p q r\n7 4 2 2\n9 3 1 1\n",
                     "label,top,middle,bottom\nfirst try,4,2,2\nsecond try,3,1,1\n",
                     ",0,1,2\n0,4,2,2\n1,3,1,1\n",
                     '"","V1","V2","V3"\n"5",4,2,2\n"6",3,1,1\n',
                     "# id a b c\n7 4 2 2\n9 3 1 1\n",
                     "#,a,b,c\n7,4,2,2\n9,3,1,1\n",
                     "case,Row 1,Row 2,Row 3\n#1,4,2,2\n#2,3,1,1\n",
                     "n,x,y,z\n8,4.0,2.0,2.0\n5,3.0,1.0,1.0\n",
                     'id,position,note\n7,"4,2,2","a note,\nin two lines"\n9,"3,1,1",see #2\n',
                     "id,position\n7,4,2,2\n9,(3, 1, 1)\n",
                     "position,outcome\n4,2,2,P\n3,1,1,P\n",
                     "| No. | Position |\n|--:|---|\n| 7 | `4,2,2` |\n| 9 | 3,1,1 |\n",
                     "case position\n7 4,2,2\n9 3,1,1\n",
                     "No. position\n7 4 2 2\n9 3 1 1\n",
                     "case a b c\n7 4 2 2\n#9 3 1 1\n",
                     "Row\u00a01,Row 2,Row 3\n4,2,2\n3,1,1\n",
                     "# position, grundy\n# --------\n4,2,2, 0\n3,1,1, 0\n",
                     "\\begin{tabular}{ccc} \\textbf{4} & 2 & 2 \\\\[2pt]\n"
                     "\\hline 3 & 1 & 1 \\\\ % P\n\\end{tabular}\n",
                     "id,a,b,c\n7,4,2,2\nid,a,b,c\n9,3,1,1\n",
                     '{"id":7,"position":[4,2,2]}\n{"position":"3,1,1"}\n'):
            with self.subTest(text):
                self.assertEqual(self.read(text), TWO)
        self.assertEqual(self.read("cols,rows\n2,3\n"), [[2, 2, 2]])

    def test_a_title_is_no_header(self):
        for title in ("Test positions", "Positions, draft", "Positions to check", "Results, 2024",
                      "# rows cols", "r1,r2,...", "position"):
            for lines in ("4,2,2\n3,1,1\n", "4 2 2\n3 1 1\n"):
                with self.subTest(title + lines):
                    self.assertEqual(self.read(f"{title}\n{lines}"), TWO)

    def test_an_unclear_header_needs_columns(self):
        for header in ("foo,bar,baz,qux", "specimen,a,b,c", "id,foo,bar,baz", "i,m,n,k"):
            text = header + "\n7,4,2,2\n9,3,1,1\n"
            self.refused(2, "--columns", "query", "--file", "-", stdin=text)
            for columns in ("2-4", "2-", "2,3,4", header.partition(",")[2].upper()):
                self.assertEqual(self.read(text, "--columns", columns), TWO)
        for text in ("rows,cols,x,y\n3,5,3,3\n", "rows,cols,r1,c1\n3,5,3,4\n", "m n\n3 2\n",
                     "r1,r2,last\n4,2,2\n", "Row 1,Row 2,Row 3 (optional)\n4,2,2\n"):
            self.refused(2, "--columns", "query", "--file", "-", stdin=text)
        self.assertEqual(self.read("V1 V2 V3\n5 4 2 2\n", "--columns", "V1,V2,V3", code=2),
                         ["error"])
        self.refused(2, "no header", "query", "--file", "-", "--columns", "a,b", stdin="3,2\n")
        self.refused(2, "--columns", "query", "--file", "-", "--columns", "0", stdin="3,2\n")

    def test_a_line_that_does_not_fit_its_header_is_an_error(self):
        for text in ('"a" "b" "c"\n"7" 4 2 2\n', "position,note\n4,2,2\n", "a b c count\n4 2 1\n",
                     "id,a,b,c\n7,,2,2\n", "id,a,b,c\n7,4,#N/A,2\n", "a;b\n10,5;2\n",
                     "id,a,b\nTotal,7,4\n", "position value\n4 2 2 1\n",
                     "Position, Anzahl\n4,2,2, 1\n"):
            with self.subTest(text):
                self.assertEqual(self.read(text, code=2), ["error"])

    def test_a_line_with_more_than_one_list_is_an_error(self):
        for line in ('"5,3",1', "4,2,2\t1", "3,2; 2,1", "7 4,2,2", "3 & 2 \\\\ 2 & 1 \\\\",
                     "Out[1]= {3, 1}", "c(3,1)"):
            with self.subTest(line):
                self.assertEqual(self.read(line + "\n3,2\n", code=2), ["error", [3, 2]])

    def test_a_missing_first_row_is_an_error(self):
        for separator in "\t,;":
            text = f"{separator}10{separator}8\n"
            self.assertEqual(self.read(text, code=2), ["error"])
            self.assertIn("--columns 2-", self.stderr)
            self.assertEqual(self.read(text, "--columns", "2-"), [[10, 8]])

    def test_an_error_cell_is_no_title(self):
        for cell in ("#N/A", '"#N/A",,', "#VALUE!", "#NV", "#NAME?", "NaN", "NULL", "Err:502",
                     "4,####"):
            self.assertEqual(self.read(f"{cell}\n3,2\n", code=2), ["error", [3, 2]])

    def test_grids(self):
        for text in ("####\n##\n##\n\n###\n#\n#\n",
                     "1 1 1 1\n1 1 0 0\n1 1 0 0\n\n\n1 1 1\n1 0 0\n1 0 0\n",
                     "# my grids\nFirst one\nXOOO\nOO**\nOO**\n\nSecond one\nXOO\nO**\nO**",
                     "####/##/##\n###/#/#\n",
                     "[[1,1,1,1],[1,1,0,0],[1,1,0,0]]\n[[1 1 1] [1 0 0] [1 0 0]]\n",
                     "1;1;1;1\r\n1;1;;\r\n1;1;;\r\n;;;\r\n1;1;1;\r\n1;;;\r\n1;;;\r\n"):
            self.assertEqual(self.read(text, "--notation", "grid"), TWO)
        self.assertEqual(self.read("##\n###\n\n##\n#\n", "--notation", "grid", code=2),
                         ["error", [2, 1]])
        self.assertIn("line 1: row 2", self.stderr)
        self.assertEqual(self.read("3,2,2\n\n3,1,1\n", "--notation", "grid", code=2), ["error"] * 2)

    def test_a_grid_without_the_option_gets_a_hint(self):
        for text in ("####\n##\n##\n", "XOOO\nOO**\nOO**\n"):
            self.refused(2, "no position: if these lines draw a position, give --notation grid",
                         "query", "--file", "-", "--quiet", stdin=text)
        self.assertEqual(self.read("1 1 1 1\n1 1 0 0\n1 1 0 0\n"), [[1] * 4, [1, 1], [1, 1]])
        self.assertIn("--notation grid", self.stderr)
        self.read("1\n2,1\n")
        self.assertEqual(self.stderr, "")

    def test_every_command_that_takes_a_position_takes_a_notation(self):
        self.chomp("solve", "4x4")
        for command in ("query", "line", "strategy", "play", "grundy", "plot position", "table",
                        "count", "export", "grundy --table", "check --position",
                        "solve --dry-run", "check --transposed"):
            printed = {self.chomp(*command.split(), text, "--notation", name) for name, text in (
                ("rows", "4,2,2"), ("Columns", "3,3,1,1"), ("grid", "####/##/##"))}
            self.assertEqual(len(printed), 1, command)


if __name__ == "__main__":
    main()
