"""count, export with its checker, line, strategy and open first rows."""

import subprocess
import sys

from harness import ROOT, ChompTest, main


class Explore(ChompTest):
    def certify(self, text, *board):
        return subprocess.run([sys.executable, ROOT / "scripts/check_certificate.py", "-", *board],
                              input=text, text=True, capture_output=True).returncode

    def test_count(self):
        rows = self.tsv("count", "6x13")
        self.assertEqual((rows[0], rows[-1]), (["rows", "cols", "p_positions"], ["6", "13", "895"]))
        self.assertEqual(self.chomp("count", "3x5", "--format", "bfile"),  # OEIS A029899
                         "1 1\n2 3\n3 5\n4 7\n5 10\n")
        self.refused(2, "bfile", "table", "3x5", "--format", "bfile")

    def test_export(self):
        self.assertEqual(self.chomp("export", "2x3"), "r1\tr2\n1\t0\n2\t1\n3\t2\n")
        self.assertEqual(self.records("export", "2x9", "--min", "3", "--max", "9,3"),
                         [{"position": [3, 2]}, {"position": [4, 3]}])
        self.refused(2, "only 2", "export", "2x9", "--min", "1,1,1")

    def test_the_published_certificate_is_current_and_right(self):
        certificate = (ROOT / "results/certificate-8x10.tsv").read_text()
        self.assertEqual(self.chomp("export", "8x10"), certificate)
        self.assertEqual(self.certify(certificate, "8x10"), 0)

    def test_the_checker_finds_faults(self):
        good = self.chomp("export", "6x6")
        self.assertEqual(self.certify(good), 0)
        self.assertEqual(self.certify(self.chomp("export", "7x4", "--format", "json"), "7x4"), 0)
        self.assertEqual(self.certify(good, "6x7"), 1)
        shape = self.chomp("export", "12,5,2,1^9")
        self.assertEqual(self.certify(shape, "12,5,2,1^9"), 0)
        self.assertEqual(self.certify(shape, "12,5,3,1^9"), 1)
        self.assertEqual(self.certify(good.replace("3\t2\t0\t0\t0\t0\n", "")), 1)
        self.assertEqual(self.certify(good + "6\t6\t6\t6\t6\t6\n"), 1)
        self.assertEqual(self.certify(good + "1\t2\n"), 2)

    def test_the_digest_is_as_documented(self):
        example = (ROOT / "docs/store.md").read_text().split("```python\n")[1].split("```")[0]
        names = {}
        exec(example, names)
        for box in ("6x13", "7x7"):
            positions = [tuple(map(int, row)) for row in self.tsv("export", box)[1:]]
            self.assertEqual(names["digest"](positions, *map(int, box.split("x"))),
                             self.record("solve", box)["digest"])

    def test_line(self):
        turns = self.records("line", "2,2")
        self.assertEqual([turn["position"] for turn in turns], [[2, 2], [2, 1], [2], [1]])
        self.assertIsNone(turns[-1]["move"])
        self.assertIn("Player 2 is left with the poison", self.chomp("line", "8x10"))
        self.refused(3, "chomp solve 20x21", "line", "20x21")

    def test_strategy(self):
        self.assertEqual(self.tsv("strategy", "2,1")[1:],
                         [["1", "2", "2", "1", "1"], ["2", "1", "1", "2", "1"]])
        self.assertEqual(len(self.records("strategy", "10^3,8^5")), 69)
        self.refused(2, "bite (2,2)", "strategy", "2,2")

    def test_open_first_row(self):
        found, none, unknown = self.records("query", "?,3,3", "?,3,1", "?,30^20", code=3)
        self.assertEqual((found["first_row"], found["position"]), (6, [6, 3, 3]))  # OEIS A029900
        self.assertEqual((none["first_row"], none["outcome"]), (None, "N"))  # (1,3) leaves 2,2,1.
        self.assertEqual((unknown["first_row"], unknown["outcome"]), (None, "unknown"))


if __name__ == "__main__":
    main()
