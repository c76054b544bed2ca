"""count --cells, stats, remoteness, periods and the shortest game, against the rules."""

import functools
from collections import Counter

from harness import ChompTest, main, results


def after(rows, row, col):
    return tuple(n for n in (*rows[:row - 1], *(min(n, col - 1) for n in rows[row - 1:])) if n)


def children(rows):
    return [after(rows, row, col) for row, length in enumerate(rows, 1)
            for col in range(1, length + 1) if row + col > 2]


@functools.cache
def remoteness(rows):
    values = [remoteness(child) for child in children(rows)]
    return 1 + min((value for value in values if value % 2 == 0), default=max(values, default=-1))


def winning(rows):
    return sum(remoteness(child) % 2 == 0 for child in children(rows))


def within(shape, cells=10 ** 9, cap=10 ** 9):
    """In dictionary order, from the empty board on."""
    yield ()
    for first in range(1, min(shape[0], cells, cap) + 1) if shape else ():
        yield from ((first, *rest) for rest in within(shape[1:], cells - first, first))


def text(rows):
    return ",".join(map(str, rows))


SHAPES = ((5, 5, 5, 5, 5), (4,) * 7, (9, 7, 3, 3, 1), (6,), (1,))
BY_CELLS = sorted(filter(None, within((20,) * 20, 20)), key=sum)


class Counts(ChompTest):
    def test_count_by_cells(self):
        sizes = Counter(map(sum, BY_CELLS))
        p_sizes = Counter(sum(rows) for rows in BY_CELLS if not winning(rows))
        self.assertEqual(self.tsv("count", "--cells", 20),
                         [["cells", "positions", "p_positions"],
                          *([str(n), str(sizes[n]), str(p_sizes[n])] for n in range(1, 21))])
        self.assertEqual(self.chomp("count", "--cells", 3, "--format", "bfile"), "1 1\n2 0\n3 1\n")
        self.assertFalse(self.db.exists())

    def test_the_published_table_starts_like_a_new_count(self):
        self.assertEqual(self.tsv("count", "--cells", 58)[1:], results("cells.tsv")[:58])
        # The last line of files/130.txt in anematode/chomp.
        self.assertIn(["130", "5371315400", "66662800"], results("cells.tsv"))

    def test_stats(self):
        shapes = [([text(shape) + ",0"], list(within(shape))[1:]) for shape in SHAPES]
        for scope, positions in ((["--cells", 20], BY_CELLS), *shapes):
            for option, key in (([], lambda rows: (winning(rows),)),
                                (["--by-cells"], lambda rows: (sum(rows), winning(rows)))):
                counts = Counter(map(key, positions))
                examples = {key(rows): rows
                            for rows in sorted(positions, key=lambda p: (sum(p), p), reverse=True)}
                self.assertEqual(self.tsv("stats", *scope, *option)[1:],
                                 [[*map(str, k), str(counts[k]), text(examples[k])]
                                  for k in sorted(counts)], scope)
            self.assertEqual(self.tsv("stats", *scope, "--min-moves", 3)[1:],
                             [[str(winning(rows)), text(rows)] for rows in positions
                              if winning(rows) >= 3], scope)

    def test_what_is_out_of_reach_is_refused(self):
        for words in (["count", "--cells", 300], ["count", "--cells", 10 ** 6],
                      ["count", "--cells", 120, "--memory", "200M"], ["stats", "--cells", 300],
                      ["stats", "25x25"], ["remoteness", "--table", "25x25"],
                      ["periods", "--within", "20x20"], ["periods", "900000,900000"]):
            self.assertEqual(self.chomp(*words, code=3), "", words)
            self.assertIn("limit", self.stderr)
        for words in (["count", "3x3", "--cells", 5], ["stats"], ["periods", "2,4"]):
            self.chomp(*words, code=2)


class Remoteness(ChompTest):
    def test_positions_and_tables(self):
        positions = [rows for shape in SHAPES for rows in within(shape) if rows]
        lines = "\n".join(map(text, positions))
        self.assertEqual(self.tsv("remoteness", "--file", "-", stdin=lines),
                         [["position", "remoteness"],
                          *([text(rows), str(remoteness(rows))] for rows in positions)])
        self.assertEqual(self.tsv("remoteness", "--table", "7x4")[1:],
                         [[str(rows), str(cols), str(remoteness((cols,) * rows))]
                          for rows in range(1, 8) for cols in range(1, 5)])

    def test_each_move_of_the_shortest_game_takes_one_off(self):
        for shape in (*SHAPES, (7, 7, 3, 3)):
            turns = self.tsv("line", text(shape), "--shortest")[1:]
            self.assertEqual([remoteness(tuple(map(int, turn[2].split(",")))) for turn in turns],
                             list(range(remoteness(shape), -1, -1)))

    def test_the_engine_loses_slowly(self):
        start = (7, 7, 3, 3)
        printed = self.chomp("play", text(start), "--first", "engine")
        slowest = [f"({row},{col})" for row, length in enumerate(start, 1)
                   for col in range(1, length + 1) if row + col > 2
                   and remoteness(after(start, row, col)) == remoteness(start) - 1]
        self.assertEqual(winning(start), 0)
        self.assertTrue(any(move in printed for move in slowest), printed)

    def test_strategies_are_put_into_words(self):
        for position, words in (("9x9", "bites (2,2)"), ("9,4", "first row one longer"),
                                ("2,2,2,1", "first column one longer"), ("5,1,1", "equal arms")):
            self.assertIn(words, self.chomp("query", position))
            self.assertIn(words, self.chomp("play", position, stdin="hint\n"))
        self.assertNotIn("strategy", self.chomp("query", "5,3,2"))


class Periods(ChompTest):
    def test_each_period_is_that_of_the_sieve_and_is_the_least(self):
        width = 330
        for height, box in ((4, "2x12"), (5, "3x6")):
            excesses = {}
            for line in self.tsv("export", f"{width}^2,{box[2:]}^{height - 2}")[1:]:
                first, second, *lower = map(int, line)
                excesses.setdefault(tuple(filter(None, lower)), {})[second] = first - second
            cases = self.records("periods", "--within", box)
            self.assertEqual([tuple(case["lower_rows"]) for case in cases],
                             list(within((int(box[2:]),) * (height - 2))))
            for case in cases:
                with self.subTest(case):
                    self.agrees(case, excesses.get(tuple(case["lower_rows"]), {}), width - 30)

    def agrees(self, case, found, last):
        period, start, cycle = case["period"], case["start"], case["excesses"]
        if period == 0:
            self.assertEqual(case["end"], max(found, default=None))
            return
        self.assertLess(start + 2 * period, last)
        self.assertEqual([found[q] for q in range(start, last)],
                         [cycle[(q - start) % period] for q in range(start, last)])
        self.assertNotEqual(found.get(start - 1), cycle[-1])
        self.assertFalse(any(cycle[shift:] + cycle[:shift] == cycle for shift in range(1, period)))

    def test_single_cases_and_the_published_table(self):
        table = results("four-row-periods.tsv")
        self.assertEqual([line[:4] for line in self.tsv("periods", "--within", "2x20")[1:]],
                         table[:231])
        self.assertEqual([line[:2] for line in self.tsv("periods", "8,3", "120", "4,2")[1:]],
                         [["8,3", "16"], ["120", "2"], ["4,2", "2"]])  # Sun, and Nivasch.


class Takeaway(ChompTest):
    def test_the_last_token_may_win(self):
        self.assertEqual(self.record("takeaway", 20, "--last", "wins")["outcome"], "P")
        self.assertEqual(self.record("takeaway", 22, "--last", "wins")["winning_takes"],
                         [{"from": "2", "to": "2"}])
        self.assertIn("You win", self.chomp("play", "takeaway", 3, "--last", "wins", stdin="3\n"))
        self.assertIn("The engine wins",
                      self.chomp("play", "takeaway", 4, "--last", "wins", stdin="1\n"))


if __name__ == "__main__":
    main()
