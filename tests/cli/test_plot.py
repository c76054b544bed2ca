import csv
from xml.etree import ElementTree

from harness import ChompTest, main

SVG = "{http://www.w3.org/2000/svg}"


def centre(rect):
    return tuple(float(rect.get(at)) + float(rect.get(size)) / 2
                 for at, size in (("x", "width"), ("y", "height")))


def numbered(svg, rect):
    """The row and column that a reader gets from the numbers along the edges."""
    x, y = centre(rect)
    numbers = [text for text in svg.iter(SVG + "text") if text.get("fill") == "#666"]
    row = [t.text for t in numbers if t.get("text-anchor") == "end"
           and abs(float(t.get("y")) - y) < 6]
    col = [t.text for t in numbers if abs(float(t.get("x")) - x) < 2]
    return (int(row[0]), int(col[0])) if row and col else None


class Plot(ChompTest):
    def plot(self, *words, **options):
        return ElementTree.fromstring(self.chomp("plot", *words, **options))

    def shaded(self, svg, fill):
        cells = [numbered(svg, rect) for rect in svg.iter(SVG + "rect") if rect.get("fill") == fill]
        return [cell for cell in cells if cell]

    def test_a_position_has_its_winning_bites_marked(self):
        self.assertEqual(self.shaded(self.plot("position", "8x10"), "#f6b73c"), [(4, 9), (5, 6)])
        lost = self.plot("position", "3,2")
        self.assertEqual(self.shaded(lost, "#f6b73c"), [])
        self.assertIn("P-position", lost.find(SVG + "title").text)
        self.assertFalse(self.db.exists())

    def test_the_atlas_is_the_same_from_a_solve_the_store_and_a_file(self):
        solved = self.chomp("plot", "atlas", "10x13")
        self.assertEqual(self.shaded(ElementTree.fromstring(solved), "#b4571b"),
                         [(6, 13), (8, 10), (9, 10), (10, 8), (10, 9)])
        self.assertEqual(self.chomp("plot", "atlas"), solved)
        table = self.chomp("table", "10x13", "--format", "csv")
        self.assertEqual(self.chomp("plot", "atlas", "--file", "-", "--db", "none", stdin=table),
                         solved)

    def test_a_wide_atlas_says_how_far_its_rows_go(self):
        self.chomp("solve", "3x90")
        words = [text.text for text in self.plot("atlas").iter(SVG + "text")]
        self.assertEqual(words.count("to 90"), 3)

    def test_two_rows_open_in_the_last_column(self):
        squares = self.plot("openings", "2x10").findall(SVG + "polygon")[:-1]  # Less the key.
        self.assertEqual(len(squares), 10)
        for n, square in enumerate(squares, 1):
            x, y = map(float, square.get("points").split()[0].split(","))
            self.assertAlmostEqual((x + 2.6 - 62) / 48, n)
            self.assertAlmostEqual((380 - y - 2.6) / 35, n)

    def test_output_and_refusals(self):
        self.assertEqual(self.chomp("plot", "position", "2x2", "--output", "a.svg"), "")
        kept = (self.dir / "a.svg").read_text()
        self.assertEqual(kept, self.chomp("plot", "position", "2x2"))
        self.refused(3, "chomp solve 25x26", "plot", "position", "25x26", "--output", "a.svg")
        self.assertEqual((self.dir / "a.svg").read_text(), kept)
        self.refused(3, "limit", "plot", "position", "1000x1000")
        self.refused(3, "limit", "plot", "openings", "2x1000000")
        self.refused(4, "cannot write", "plot", "position", "2x2", "--output", "no/a.svg")
        self.refused(2, "line 1: (0,3) is not a move", "plot", "atlas", "--file", "-",
                     stdin="4,7,0,3\n")
        self.refused(2, "SVG", "plot", "position", "2x2", "--output", "a.png")
        short = self.plot("openings", "4x99", "--file", "-", stdin="4,7,3,4\n")
        self.assertIn("for n up to 7", short.find(SVG + "title").text)
        self.refused(2, "no lines", "plot", "atlas", "--file", "-",
                     stdin="rows,cols,bite_row,bite_col\n")
        self.refused(2, "no board of 5 rows", "plot", "openings", "5x9", "--file", "-",
                     stdin="4,7,3,4\n")


class TableFormats(ChompTest):
    def table(self, form, box="8x10", least=2):
        return self.chomp("table", box, "--min-moves", least, "--format", form).splitlines()

    def test_csv(self):
        self.assertEqual(list(csv.reader(self.table("csv"))),
                         [["rows", "cols", "bite_row", "bite_col"],
                          ["8", "10", "4", "9"], ["8", "10", "5", "6"]])

    def test_markdown(self):
        self.assertEqual(self.table("markdown")[1:],
                         ["|---:|---:|---|", "| 8 | 10 | (4,9) (5,6) |"])

    def test_latex(self):
        self.assertIn(r"8 & 10 & $(4,9)$, $(5,6)$ \\", self.table("latex"))
        whole = self.table("latex", least=0)
        self.assertEqual(sum(line[:1].isdigit() for line in whole), 80)
        self.assertEqual(whole.count(r"\end{tabular}"), 2)
        self.assertEqual(whole.count(r"\begin{tabular}[t]{rrl}"), 2)


if __name__ == "__main__":
    main()
