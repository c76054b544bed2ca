"""The tables in results/ come from separate solves, which must agree wherever they overlap."""

import csv
from collections import defaultdict

from harness import ROOT, ChompTest, main

RESULTS = ROOT / "results"


def read(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


class Results(ChompTest):
    def test_the_boxes_agree_with_each_other_and_with_the_atlas(self):
        known = {}
        for run in read(RESULTS / "runs.tsv"):
            boards = defaultdict(list)
            for line in read(RESULTS / "openings" / f"{run['rows']}x{run['cols']}.tsv"):
                rows, cols, *bite = map(int, line.values())
                boards[rows, cols].append(tuple(bite))
            self.assertEqual(len(boards), int(run["rows"]) * int(run["cols"]) - 1)
            for (rows, cols), moves in boards.items():
                self.assertEqual(known.setdefault((rows, cols), moves), moves)
                turned = sorted(move[::-1] for move in moves)
                self.assertEqual(known.setdefault((cols, rows), turned), turned)

        several = {board: " ".join(f"({row},{col})" for row, col in moves)
                   for board, moves in known.items() if len(moves) > 1 and board[0] < board[1]}
        listed = {(int(line["rows"]), int(line["cols"])): line["openings"]
                  for line in read(RESULTS / "several-openings.tsv")}
        self.assertEqual(listed, several)
        text = (RESULTS / "README.md").read_text()
        for moves in several.values():
            self.assertIn(moves, text)


if __name__ == "__main__":
    main()
