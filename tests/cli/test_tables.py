"""verify --file with every kind of table. test_verify.py has more on tables of openings."""

import random
import re

from harness import ChompTest, main

# The five P-positions of 3x3, by the rules.
P_LIST = "1,0,0\n2,1,0\n2,2,1\n3,1,1\n3,2,0\n"
A029899 = "0 0\n1 1\n2 3\n3 5\n4 7\n"
A069001 = "1 2\n2 4\n3 5\n"
A225366 = "1 0\n2 2\n3 5\n"


class TableTest(ChompTest):
    def verify(self, text, *options, code=0):
        """The lines of the findings, and then the summary."""
        lines = self.chomp("verify", "--file", "-", *options, stdin=text, code=code).splitlines()
        return [line for line in lines if not line.startswith("Claims checked: ")]

    def agrees(self, text, reading, count, *options):
        with self.subTest(text[:200]):
            [summary] = self.verify(text, *options)
            self.assertRegex(summary, f"listed: {count}; mismatches: 0$")
            self.assertIn(reading, self.stderr)


class Kinds(TableTest):
    def test_openings_with_a_board_on_each_line(self):
        for text in ('board,moves\n3x5,"(3,4)"\n8x10,"(4,9) (5,6)"\n',
                     "board,moves\n3x5,(3,4)\n8x10,(4,9),(5,6)\n",
                     "3x5: (3,4)\n8 \u00d7 10: (4, 9) and (5, 6)\n",
                     "3 5 (3,4)\n8 10 [(4,9), (5,6)]\n",
                     "3x5,3,4\n8x10,4,9\n8x10,5,6\n",
                     "m;n;move 1;move 2\n3;5;3,4\n8;10;4,9;5,6\n",
                     "m;n;move1;move2\n3;5;3,4\n8;10;4,9;5,6\n",
                     "$3 \\times 5$ & $(3,4)$ \\\\\n$8 \\times 10$ & $(4,9)$, $(5,6)$\n"):
            self.agrees(text, "winning openings", 2)
        self.assertEqual(self.verify("3x5 (3,4)\n8x10 (4,9)\n", code=1)[0],
                         "line 2: 8x10: missing move (5,6)")

    def test_a_list_of_p_positions(self):
        self.agrees(P_LIST, "a list of P-positions", 5, "--complete", "3x3")
        self.agrees(P_LIST.replace("\n", ",0\n"), "a list of P-positions", 5)
        self.agrees("#\n\n##\n#\n", "a list of P-positions", 2, "--notation", "grid")
        self.assertEqual(self.verify(P_LIST.replace("2,2,1", "3,3,1"), "--complete", "3x3", code=1),
                         ["line 3: 3,3,1: listed as P, but it is N", "2,2,1: left out, and it is P",
                          "Positions listed: 5; mismatches: 2"])

    def test_four_numbers_are_openings_unless_the_user_says_otherwise(self):
        self.verify("2,2,2,1\n", code=1)
        self.assertIn("--kind p-positions", self.stderr)
        self.agrees("2,2,2,1\n", "a list of P-positions", 1, "--kind", "P-positions")

    def test_labelled_positions(self):
        self.assertEqual(self.tsv("verify", "--file", "-", stdin="4,2,2,P\n5,3,1,P\n", code=1), [
            ["finding", "subject", "listed", "computed", "line"],
            ["wrong", "5,3,1", "P", "N", "2"]])
        for text in ("4,2,2 p\n2x2 n\n", "P: (4,2,2)\nN: (2,2)\n", "4;2;2;lose\n2;2;;win\n",
                     "id,a,b,c,result\n1,4,2,2,P\n2,2,2,0,N\n", "4,2,2 none\n2,2 (2,2)\n",
                     "position\toutcome\tmoves\n4,2,2\tP\t\n2,2\tN\t\n",
                     "r1,r2,r3,bite_row,bite_col\n4,2,2,,\n2,2,,2,2\n"):
            self.agrees(text, "positions with their outcomes", 2)
        self.assertEqual(self.verify("4,2 N (1,3)\n3,2 (1,2)\n", code=1)[:-1], [
            "line 1: 4,2: wrong move (1,3)", "line 1: 4,2: missing move (1,4)",
            "line 2: 3,2: extra move (1,2), which does not win"])

    def test_sequences_are_told_apart_by_their_first_terms(self):
        self.agrees("# A029899\n" + A029899, "counts of P-positions of the boards 3xn", 5)
        self.agrees("n,a(n)\n" + A069001.replace(" ", ","), "Grundy values of the boards 3xn", 3)
        self.agrees("# n\tterm\n" + A069001.replace(" ", "\t"),
                    "Grundy values of the boards 3xn", 3)
        self.agrees("# r\tperiod\n120\t2\n", "values", 1)
        self.agrees("1 1\n2 2\n3 3\n", "counts of P-positions of the boards 2xn", 3)
        self.agrees(A225366, "Grundy values of the squares", 3)
        self.assertEqual(self.verify(A029899.replace("7", "8"), code=1)[0],
                         "line 5: 3x4: listed as 8, but it is 7")
        self.refused(2, "--rows K", "verify", "--file", "-", stdin="3 5\n4 7\n")
        self.agrees("3 5\n4 7\n", "3xn", 2, "--kind", "counts", "--rows", 3)

    def test_tables_of_values(self):
        self.agrees('Rows,Cols,Count\n6,13,895\n8,10,"1,000"\n', "counts", 2)
        self.agrees("# rows cols grundy\n3 2 4\n3 3 5\n", "Grundy", 2)
        self.agrees("position,nim value\n20,1^16,3\n", "Grundy", 1)
        for text, count in (("3 2 4\n3 3 5\n", 2), ("m,1,2,3\n1,0,1,2\n3,2,4,5\n", 6),
                            ("rows,cols,value\n3,2,4\n", 1), ("3x3 5\n", 1)):
            self.refused(2, "--kind", "verify", "--file", "-", stdin=text)
            self.agrees(text, "Grundy", count, "--kind", "grundy")
        self.assertEqual(self.verify("1 1 1\n2 2 2\n", "--kind", "counts", "--complete", "2x2",
                                     code=1)[0], "1x2: left out, and it is 1")

    def test_other_ways_to_write_a_move_are_suggested_and_read(self):
        # 3x5 is won by (3,4), and 8x10 by (4,9) and (5,6).
        for text, options in (("3 5 1 2\n8 10 5 2\n8 10 4 5\n", "--bite-size"),
                              ("3 5 2 1\n8 10 2 5\n8 10 5 4\n", "--transpose --bite-size"),
                              ("3 5 1 4\n8 10 5 9\n8 10 4 6\n", "--poison bottom-left"),
                              ("3 5 2 1\n8 10 3 1\n8 10 4 4\n", "--zero-based --poison top-right"),
                              ("5,2 (1,2)\n3,3,1 (1,1)\n", "")):
            summary = self.verify(text, code=1)[-1]
            self.assertEqual(summary.partition("right with ")[2], options)
            if options:
                self.verify(text, *options.split())
        self.verify("5,2 (1,2)\n3,3 (1,1)\n", "--bite-size")

    def test_what_is_out_of_reach_is_unknown(self):
        for text in ("40^39,39,P\n3,2,P\n", "rows,cols,count\n40,41,5\n",
                     "board,grundy\n40x41,5\n"):
            self.assertIn("not checked: 1", self.verify(text, code=3)[-1])

    def test_a_line_that_cannot_be_read_is_named(self):
        for text, cause in ((P_LIST + "2,3,0\n", "line 6: rows must not grow"),
                            ("3,2,P\n4,2\n", "line 2: it has no outcome"),
                            ("a,b,outcome\n3,2,maybe\n", "line 2: the outcome must be P or N"),
                            ("rows,cols,count\n9,9,1.2E+03\n", "line 2: count must be"),
                            ("board,moves\n3x5,(3,4,1)\n", "line 2: '(3,4,1)' is not a list"),
                            ("N-positions\n3,2\n", "line 1 speaks of N-positions"),
                            ("Board 2x3: (1,2)\n3x5: (3,4)\n", "line 1"),
                            ("a,b\n3,2\na,b,outcome\n2,1,N\n", "line 4: this is another kind"),
                            ('{"position":[1]}\n{"position":[2,1],"outcome":"N"}\n',
                             "line 2: this"),
                            ('[\n{\n"position": [1]\n}\n]\n', "one whole object on each line")):
            self.refused(2, cause, "verify", "--file", "-", "--quiet", stdin=text)


class RoundTrip(TableTest):
    def test_whatever_we_write_is_read_back_and_a_changed_number_is_noticed(self):
        rng = random.Random(16)
        for _ in range(3):
            box = f"{rng.randint(3, 7)}x{rng.randint(4, 9)}"
            some = [",".join(map(str, sorted((rng.randint(1, 9) for _ in range(4)), reverse=True)))
                    for _ in range(12)]
            whole = ["--complete", box]
            for command, formats, options in (
                    (["table", box], "text tsv json csv markdown latex", whole),
                    (["search", "--rows", "3-5", "--positions", 999], "text latex", []),
                    (["export", box], "text tsv json", whole),
                    (["count", box], "text tsv json", whole),
                    (["count", box], "bfile", []),
                    (["count", box, "--squares"], "bfile", []),
                    (["grundy", "--table", box], "text tsv json", whole),
                    (["grundy", "--table", box], "bfile", []),
                    (["grundy", "--table", box, "--squares"], "bfile", []),
                    (["grundy", *some], "text tsv json", []),
                    (["query", *some], "tsv json", []),
                    (["solve", some[0]], "tsv json", [])):
                for name in formats.split():
                    with self.subTest(command=command, format=name):
                        self.read_back(self.chomp(*command, "--format", name), options, command[0])

    def read_back(self, text, options, command):
        options = [*options, "--db", "none"]
        self.assertRegex(self.verify(text, *options)[-1], r"listed: [1-9]\d*; mismatches: 0$")
        table = text.partition("with the poison")[0].rpartition("\n")[0]
        if command == "solve":
            table = re.sub(r'(\t|"p_positions":)\d+(\t[0-9a-f]{16}|,"digest")', r"\g<1>1\2", table)
        elif command == "query":
            table = re.sub(r'\bN\b', "P", table, count=1)
        else:
            table = re.sub(r"(\d+)(\D*)$", lambda last: f"{int(last[1]) + 1}{last[2]}", table)
        self.verify(table, *options, code=(1, 2))

    def test_a_long_list_is_checked_in_several_batches(self):
        lines = self.chomp("export", "9x20").splitlines(keepends=True)
        self.assertGreater(len(lines), 80_000)  # A batch takes a sixteenth of the memory.
        gone = lines.pop(70_000)
        found = self.verify("".join(lines), "--complete", "9x20", "--db", "none", "--memory", "64M",
                            code=1)
        self.assertEqual(found, [re.sub(r"(,0)*\n", "", gone.replace("\t", ",")) +
                                 ": left out, and it is P",
                                 f"Positions listed: {len(lines) - 1}; mismatches: 1"])

    def test_the_moves_of_a_position_may_lie_in_different_batches(self):
        # 8x10 is won by (4,9) and (5,6), and n+1,n is P.
        between = "".join(f"{n + 1},{n} none\n" for n in range(1, 40_000))
        start = "10,10,10,10,10,10,10,10 (4,9)\n" + between
        self.assertEqual(self.verify(start + "10,10,10,10,10,10,10,10 (5,6)\n", "--memory", "64M"),
                         ["Positions listed: 40000; mismatches: 0"])
        self.assertRegex(self.verify(start, "--memory", "64M", code=1)[0],
                         r"^line 1: .*: missing move \(5,6\)$")


if __name__ == "__main__":
    main()
