"""No file with a false claim, or with one that was not checked, passes verify --file."""

import json
import random
import re

from harness import ROOT, ChompTest, bites, main, recorded_openings

# Those of three rows within 3x7, from Zeilberger's "Three-rowed Chomp" and the rule for two rows.
P_POSITIONS = [(1,), (2, 1), (3, 2), (4, 3), (5, 4), (3, 1, 1), (2, 2, 1), (4, 2, 2), (5, 3, 2),
               (6, 3, 3), (7, 4, 3), (5, 5, 3)]
DRAWING = """2x3, with the poison X and each winning opening *
     1  2  3
  1  X  #  #
  2  #  #  *
"""


class ClaimsTest(ChompTest):
    def verify(self, text, *options, code=0):
        return self.chomp("verify", "--file", "-", "--db", "none", *options, stdin=text, code=code)

    def finds(self, text, finding, *options):
        with self.subTest(text):
            self.assertIn(finding, self.verify(text, *options, code=1))

    def rejects(self, text, cause, *options):
        with self.subTest(text):
            self.refused(2, cause, "verify", "--file", "-", "--quiet", *options, stdin=text)


class FalseFiles(ClaimsTest):
    def test_what_follows_a_drawing_and_the_drawing_itself(self):
        table = "board  winning openings (row,col)\n2x3    (2,3)\n\n" + DRAWING
        self.verify(table)
        self.finds(table + "4x4    (4,4)\n", "line 8: 4x4: wrong move (4,4)")
        self.finds(table.replace("#  *", "*  #"), "2x3: wrong move (2,2)")
        self.finds(table.replace("#  *", "#  #"), "2x3: missing move (2,3)")
        self.rejects(table.replace("#  *", "#"), "line 4: the drawing below is not that of 2x3")

    def test_a_claim_is_no_title(self):
        self.finds("1x1 no winning move\n2x2 no winning move\n2x3 (2,3)\n", "line 2: 2x2: missing")
        for claim in ("The board 2x2 has no winning move", "No opening on 2 x 2", "Also P: 3,1",
                      "Position 5 is P", "So 3x3 loses", "Board 3x3 7", "P-position: 3x3"):
            self.rejects(f"{claim}\n2,1\n", "line 1")
        for title in ("P-positions of 3x3", "8x10 results, 2024", "Table 2: from Gale, 1974",
                      "With the poison at (1,1)", "Boards 1x1 to 12x12", "The first 1,000"):
            self.assertIn("titles skipped: 1", self.verify(f"{title}\n2,1\n"), title)

    def test_none_beside_a_move(self):
        for text in ("3x3: (2,2)\n3x3 none\n", "3,3,2,2\n3,3\n", "4,2 (1,4)\n4,2 none\n"):
            self.finds(text, "line 2: ")

    def test_every_field_that_can_be_computed(self):
        self.finds("rows\tcols\tp_positions\tdigest\n6\t13\t895\t0123456789abcdef\n",
                   "listed as digest 0123456789abcdef, but it is e805294eb54145dd")
        self.finds('{"position":[2,2],"winning_moves":[{"row":2,"col":2,"result":[1,1]}]}\n',
                   "the result 1,1 of (2,2), but it is 2,1")
        self.finds("rows,cols,positions,count\n2,2,6,2\n", "positions 6, but it is 5")
        self.finds('position,outcome,cells\n"2,1",P,4\n', "cells 4, but it is 3")
        self.finds('position,outcome,grundy\n"2,1",P,1\n', "listed as 1, but it is 0")
        self.finds('position,outcome,known_outcome\n"2,1",N,P\n', "listed as N")
        self.finds("board,moves,grundy\n2x2,(2,2),3\n", "listed as 3, but it is 2")
        self.rejects('{"position":[2,1],"outcome":"N","outcome":"P"}\n', "appears twice")

    def test_a_position_beside_a_board_is_what_the_line_is_about(self):
        for header in ("position\trows\tcols", "partition\theight\twidth"):
            self.finds(header + "\toutcome\n2,1\t2\t2\tN\n", "2,1: listed as N")
            self.verify(header + "\toutcome\n2,1\t8\t10\tP\n")
        self.finds('{"rows":2,"cols":2,"position":[2,1],"outcome":"N"}\n', "2,1: listed as N")
        self.finds("rows\tcols\tposition\tmoves\n2\t2\t2,1\t(2,2)\n", "2,1: ")
        self.assertEqual(self.record("query", "--file", "-",
                                     stdin="rows\tcols\tposition\n2\t2\t2,1\n")["outcome"], "P")
        self.assertIn("not checked: position",
                      self.verify("rows\tcols\tmove\tposition\n2\t2\t(2,2)\t2,1\n"))

    def test_an_empty_cell_of_a_period_says_that_there_is_none(self):
        self.finds('{"lower_rows":[2,2],"period":0,"start":null,"end":null,"excesses":[]}\n',
                   "listed as end none, but it is 5")
        self.finds("third_row,period,start,end\n1,0,,\n", "listed as end none, but it is 2")
        self.verify("third_row,period,start,end\n1,0,,2\n2,1,2,\n")

    def test_a_word_after_a_board_is_named(self):
        self.rejects("3x3: not (2,2)\n", "'not' is not")

    def test_stray_quotes_swallow_no_line(self):
        for lines in ('2,1\tP\t"see Gale\n2,2\tP\tok\n3,2\tP\tpage 5"\n',
                      '2,1\tP\t"see Gale\n5\tP\tpage 5"\n', '2,1\tP\t"see Gale\n'):
            self.rejects("position\toutcome\tnote\n" + lines, "line 2: a quotation mark")
        self.rejects('name,a,b,outcome\n"one,2,2,P\ntwo",2,1,P\n', "line 2")
        self.rejects('position,outcome,note\n"2,1",P,"see\n"2,2",P,ok\n', "line 2")
        answers = self.records("query", "--file", "-", code=2,
                               stdin='position\tnote\n2,1\t"see\n2,2\tok\n3,2\tpage 5"\n')
        self.assertEqual([answer["outcome"] for answer in answers], ["error", "N", "P"])

    def test_a_name_may_start_with_a_hash(self):
        for lines in ('first,"2,1",P\n#2 try,"2,2",P\n', '# two,"2,2",P\nfirst,"2,1",P\n',
                      'first,"2,1",P\n%,"2,2",P\n'):
            self.finds("name,position,outcome\n" + lines, "2,2: listed as P")
            self.finds("name,position,outcome\n" + lines, "2,2: listed as P", "--columns", "2,3")
        self.verify('name,position,outcome\n# From Gale, 1974\nfirst,"2,1",P\n')

    def test_a_list_that_says_that_it_is_of_n_positions(self):
        for text in ("# N-positions\n2,1\n", "2,1\n% Winning positions\n3,2\n",
                     "n_positions\n2,1\n", "\\caption{N-positions}\n2 & 1 \\\\\n"):
            self.rejects(text, "speaks of N-positions")

    def test_other_ways_to_say_n(self):
        for text in ("## *N*-positions\n2,1\n", "2,1 # N-position\n", "# P\n2,1\n# N\n3,2\n",
                     "# Next-player wins\n2,1\n"):
            self.rejects(text, "speaks of N-positions")
        self.verify("# Losing positions (not winning positions)\n2,1\n# The rest: N-positions\n")

    def test_headers_in_comments_and_captions(self):
        self.rejects("# rows cols count\n2 3 3\n# rows cols grundy\n2 3 3\n", "line 4")
        self.finds("# rows cols bite_row bite_col\n2 3 2 3\n"
                   "# rows cols bite_col bite_row\n2 4 2 4\n", "line 4: 2x4: wrong move (4,2)")
        self.rejects("2x3 & (2,3) \\\\\n\\caption{The board 3x3 is won by (3,3)}\n", "line 2")

    def test_what_is_left_empty_or_cannot_be_told_is_named(self):
        for text, name in (('position,outcome,moves\n"3,1",N,\n', "the moves where"),
                           ('position,outcome,grundy\n"3,1",N,NA\n', "grundy where"),
                           ('board,count,moves\n2x3,1,"(2,3)"\n', "count")):
            self.assertIn(f"columns not checked: {name}", self.verify(text))
        self.verify(self.chomp("stats", "4x5"), code=2)
        self.verify("Generated 2024-03-12 10:15:22\nid,r1,r2\n# Gale, 1974, table 2\n1,2,1\n")

    def test_a_line_that_claims_nothing_is_not_counted(self):
        self.assertEqual(
            self.verify('position,outcome\n"2,1",P\n"2,2",unknown\n', code=3).splitlines(),
            ["line 3: 2,2: listed as unknown, so there is nothing to check", "Claims checked: 1",
             "Positions listed: 1; mismatches: 0; not checked: 1"])

    def test_the_summary_is_part_of_every_result(self):
        text = 'Run 4\nid,position,outcome,note\n7,"2,1",P,\n8,"2,2",N,by hand\n'
        coverage = "Claims checked: 2; columns not checked: id, note; titles skipped: 1"
        self.assertIn(coverage, self.verify(text, "--quiet"))
        self.verify(text, "--quiet", "--format", "tsv")
        self.assertIn(coverage, self.stderr)
        summary = json.loads(self.verify(text, "--quiet", "--format", "json"))
        self.assertEqual([summary[key] for key in ("finding", "claims", "unchecked_columns")],
                         ["summary", 2, ["id", "note"]])


class OrdinaryFiles(ClaimsTest):
    def test_notes_of_several_lines(self):
        self.assertIn("Claims checked: 2", self.verify(
            'position,outcome,note\n"3,2",P,"1974, Gale\nsecond line"\n'
            '"4,2,2",P,"\u00c9mile said ""yes"",\n3 times"\n'))

    def test_a_first_line_that_counts_the_others(self):
        text = "3\n9 6 5\n8 5 1\n7 7 4\n"
        self.rejects(text, "line 1 may be the position 3, or count the 3 lines")
        answers = self.records("query", "--file", "-", stdin=text, code=2)
        self.assertEqual(list(map(bites, answers[1:])), [[], [(1, 3)], []])
        self.chomp("query", "--file", "-", stdin="(3)" + text[1:])

    def test_a_printed_list(self):
        for text in ("[(2, 1, 0, 0), (6, 4, 2, 0), (5, 4, 1, 0)]\n", "{{2, 1}, {5, 4, 1}}\n",
                     "[[2, 1],\n [5, 4, 1]]\n", "[\n  (2, 1),\n  (5, 4, 1),\n]\n"):
            self.finds(text, ": 5,4,1: listed as P, but it is N\nClaims")

    def test_two_blocks_side_by_side(self):
        text = ("\\begin{tabular}{llll}\nboard & moves & board & moves\\\\\n"
                "$3\\times5$ & $(3,4)$ & $4\\times7$ & $(3,4)$\\\\\n"
                "$4\\times5$ & $(3,3)$ & & \\\\\n\\end{tabular}\n")
        self.assertIn("Boards listed: 1; mismatches: 0", self.verify(text, "--columns", "3,4"))
        self.rejects(text, "--columns")

    def test_a_grid_whose_poison_is_2(self):
        text = "2 1 1 1 1 1\n1 1 1 1 0 0\n1 1 0 0 0 0\n"
        self.verify(text, code=1)
        self.assertIn("--notation grid", self.stderr)
        self.verify(text, "--notation", "grid")

    def test_a_sequence_that_fits_nothing(self):
        self.rejects("1 3\n2 5\n3 6\n4 10\n", "fit none")

    def test_periods(self):
        self.finds("third_row,period,start\n5,1,7\n7,1,10\n9,1,11\n",
                   "line 4: 9: listed as start 11, but it is 12\nClaims checked: 6")

    def test_some_lines_of_every_table_of_results(self):
        for path in (ROOT / "results").glob("*.tsv"):
            header, *lines = path.read_text().splitlines(keepends=True)
            with self.subTest(path.name):
                # The last run is far out of reach, so only its form is read.
                is_run = "cpu_seconds" in header
                printed = self.verify(header + "".join(lines[-1:] if is_run else lines[:3]),
                                      "--memory", "200M", code=3 if is_run else 0)
                self.assertRegex(printed, r"listed: [1-3]; mismatches: 0\b")

    def test_whatever_we_write(self):
        self.chomp("solve", "5x7")
        self.chomp("solve", "9,9,3,2,1,1")
        for command, formats in (
                ("query 5,3,1 2x2 3,2 1 30x2", "text tsv json"), ("solve 6x13", "text tsv json"),
                ("solve 9,4,2", "text tsv json"), ("count --cells 12", "text tsv json bfile"),
                ("search --rows 3 --positions 99 --digests", "text tsv json"), ("info", "tsv"),
                ("remoteness --table 3x4", "text tsv json"), ("remoteness 5,3 4", "text tsv json"),
                ("periods --within 2x5", "text tsv json"), ("line 4x5", "tsv json"),
                ("three-rows --up-to 9", "text tsv json bfile"),
                ("three-rows --openings 6", "text tsv json"),
                ("stats 3x3 --min-moves 1", "text tsv json"),
                *((f"three-rows --up-to 9 --sequence A0{number}", "text tsv json bfile")
                  for number in range(29899, 29903))):
            for name in formats.split():
                with self.subTest(command=command, format=name):
                    text = self.chomp(*command.split(), "--format", name)
                    self.assertRegex(self.verify(text), r"Claims checked: [1-9]")


class Falsified(ClaimsTest):
    """Each form gives a header and, for each line, a true and a false version."""

    def forms(self, rng):
        def listed(rows, separator=","):
            return separator.join(map(str, rows))

        def padded(rows, separator):
            return listed((*rows, 0, 0)[:3], separator)

        def moves(pairs):
            return " ".join(f"({row},{col})" for row, col in pairs) or "none"

        # A longer first row makes a P-position N, and no board has two openings in one row.
        positions = [(rows, (rows[0] + 1, *rows[1:])) for rows in rng.sample(P_POSITIONS, 6)]
        record = recorded_openings()
        boards = [((board, record[board]), (board, rng.choice(
            [[], [(record[board][0][0], record[board][0][1] + 1)]])))
            for board in rng.sample([(m, n) for m in range(2, 7) for n in range(m, 11)], 6)]
        for header, line in (
                ("", listed), ("", lambda rows: f"({listed(rows, ', ')})"),
                ("", lambda rows: f"{listed(rows)} P"),
                ("", lambda rows: f"P: {listed(rows, ' ')}"),
                ("a;b;c\n", lambda rows: padded(rows, ";")),
                ("id r1 r2 r3\n", lambda rows: f"{rng.randint(1, 99)} {padded(rows, ' ')}"),
                ("name,position,outcome,note\n", lambda rows: '{},"{}",P,{}'.format(
                    rng.choice(["one", "#2 try", '"a, b"', "%"]), listed(rows),
                    rng.choice(["", 'page 5"', '"two\nlines"', '"say ""yes"""']))),
                ("| position | outcome |\n|---|---|\n", lambda rows: f"| {listed(rows)} | P |"),
                ("", lambda rows: json.dumps({"position": rows, "outcome": "P"})),
                ("position\tgrundy\n", lambda rows: f"{listed(rows)}\t0")):
            yield header, [tuple(map(line, pair)) for pair in positions], False
        for header, line in (
                ("", lambda size, wins: "{}x{}: {}".format(*size, moves(wins))),
                ("board  moves\n", lambda size, wins: "{}x{}  {}".format(*size, moves(wins))),
                ("rows,cols,moves\n", lambda size, wins: '{},{},"{}"'.format(*size, moves(wins))),
                ("Rows & Columns & Openings \\\\\n\\hline\n",
                 lambda size, wins: "{} & {} & ${}$ \\\\".format(*size, moves(wins))),
                ("", lambda size, wins: json.dumps({"rows": size[0], "cols": size[1], "moves": [
                    {"row": row, "col": col} for row, col in wins]}))):
            yield header, [tuple(line(*case) for case in pair) for pair in boards], True
        counts = enumerate([1, 3, 5, 7, 10, 13], 1)  # A029899
        yield "", [(f"{n} {count}", f"{n} {count + 1}") for n, count in counts], False

    def test_one_false_claim_anywhere_is_never_passed(self):
        rng = random.Random(24)
        for _ in range(6):
            for header, pairs, takes_drawings in self.forms(rng):
                extras = ["\n", "# checked, twice\n", '% a "quote\n', ",,,\n"]
                extras += [DRAWING] * takes_drawings
                title = rng.choice(["", "Chomp results, 2024\n", '"Table 1"\n\n', "# Mine\n"])
                before = [rng.choice(extras) if rng.random() < 0.4 else "" for _ in pairs]
                for false_line in (None, rng.randrange(len(pairs))):
                    text = title + header + "".join(
                        f"{extra}{pair[number == false_line]}\n"
                        for number, (extra, pair) in enumerate(zip(before, pairs)))
                    with self.subTest(text):
                        self.verify(text, code=0 if false_line is None else (1, 2))

    def test_any_changed_number_of_our_own_answers_is_noticed(self):
        rng = random.Random(25)
        for command in ("query 5,3,1 4,4,1 --format json", "query 5,3,1 6,4,1", "table 3x4",
                        "count --cells 9", "periods 4,2 5 3 --format tsv",
                        "line 3x4 --format json"):
            text = self.chomp(*command.split())
            claimed = r"(?<=result\":\[)\d+|(?<=leaves )\d+|(?<=,)\d+(?=\))|(?m:(?<=\d[\t ])\d+$)"
            spots = list(re.finditer(claimed, text)) or list(re.finditer(r"(?m)\d+$", text))
            for spot in rng.sample(spots, min(len(spots), 5)):
                changed = f"{text[:spot.start()]}{int(spot[0]) + 1}{text[spot.end():]}"
                with self.subTest(changed):
                    self.verify(changed, code=(1, 2))


if __name__ == "__main__":
    main()
