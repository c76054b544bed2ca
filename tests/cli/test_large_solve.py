"""Published results at full size: arXiv 2608.11290 and gargarnav/overthink-conjecture-engine."""

from harness import ChompTest, bites, main


class LargeSolve(ChompTest):
    def test_10x42(self):
        summary = self.record("solve", "10x42")
        self.assertEqual((summary["positions"], summary["p_positions"]), (15820024219, 107342199))
        self.assertEqual(bites(self.record("table", "10x42", "--min-moves", "3")),
                         [(5, 36), (7, 30), (8, 26)])
        self.assertEqual(bites(self.record("table", "42x10", "--min-moves", "3")),
                         [(26, 8), (30, 7), (36, 5)])
        self.assertLessEqual(8 * self.record("info")["bytes"], 11 * 107342199)

    def test_4x500_then_4x1000(self):
        self.assertEqual(self.record("solve", "4x500")["p_positions"], 4316097)
        self.assertEqual(self.record("solve", "4x1000", "--threads", "3")["p_positions"], 35029679)

    def test_large_shapes(self):
        # The first is published with the count of 4x3000. The others are from a dense sieve with
        # no segments, which equalled a brute force on random shapes.
        for shape, count, moves in (
                ("3000,3000,60,60", 2010792, None),
                (",".join(map(str, range(18, 0, -1))), 12941232, [(1, 3), (2, 2), (3, 1)]),
                ("100^3,3^40", 11474921, [(3, 97)])):
            self.assertEqual(self.record("solve", shape, "--memory", "80M")["p_positions"], count)
            if moves:
                self.assertEqual(bites(self.record("query", shape)), moves)
        self.chomp("check", "--samples", 100)


if __name__ == "__main__":
    main()
