"""chomp search and chomp drop. tests/storage/life_test.cpp kills both at every kind of step."""

import json
import shutil
import signal
import zlib
from math import comb

from harness import ROOT, ChompTest, bites, main, snapshot

# From arXiv 2608.11290 and Kitatai/chomp-memoized-search: the boards with 6 to 14 rows, at most
# 10^8 positions and several openings.
PUBLISHED = {
    (6, 13): [(4, 12), (5, 9)], (7, 29): [(6, 25), (7, 20)], (7, 30): [(4, 21), (5, 20)],
    (8, 10): [(4, 9), (5, 6)], (8, 22): [(2, 9), (3, 7)], (8, 23): [(7, 18), (8, 16)],
    (9, 10): [(7, 8), (9, 5)], (9, 26): [(2, 11), (4, 10)], (10, 14): [(5, 13), (7, 9)],
    (11, 18): [(9, 17), (10, 16)], (11, 20): [(3, 5), (5, 3)], (12, 13): [(10, 11), (11, 9)],
    (13, 16): [(5, 6), (11, 5)]}


def positions(rows, cols):
    return comb(rows + cols, rows) - 1


def boards(records):
    return [(record["rows"], record["cols"]) for record in records]


class StoreTest(ChompTest):
    def listed(self):
        return boards(self.record("info")["boxes"])

    def block_bytes(self):
        return sum(path.stat().st_size for path in self.db.rglob("*.sst"))


class Search(StoreTest):
    def test_kept_tables_share_a_small_disk(self):
        lines = self.tsv("search", "--rows", "6-8", "--keep", "--disk", "300K")[1:]
        self.assertEqual({line[0] for line in lines}, {"6", "7", "8"})

    def test_it_finds_the_published_boards_and_leaves_only_a_journal(self):
        found = self.records("search", "--rows", "6-14", "--min-moves", 2, "--positions", "1e8")
        self.assertEqual(dict(zip(boards(found), map(bites, found))), PUBLISHED)
        self.assertEqual(len(found), len(PUBLISHED))
        for rows in range(6, 15):
            cols = max(cols for cols in range(99) if positions(rows, cols) <= 1e8)
            self.assertRegex(self.stderr, f"{rows} rows: complete to {rows}x{cols}; .*--positions")
        self.assertEqual((self.listed(), self.block_bytes()), ([], 0))

    def test_it_writes_the_formats_of_table(self):
        search = ["search", "--rows", "1-8", "--min-moves", 2, "--positions", positions(6, 13) - 1]
        self.assertEqual(self.tsv(*search), [["rows", "cols", "bite_row", "bite_col"]])
        for name in ("tsv", "csv", "json", "markdown", "latex"):
            self.assertEqual(
                self.chomp(*search[:-1], positions(6, 13), "--format", name),
                self.chomp("table", "6x13", "--min-moves", 2, "--format", name, "--db", "other"))

    def test_every_width_has_the_count_and_digest_of_its_own_solve(self):
        found = self.records("search", "--rows", "6-7", "--digests", "--positions", 30000)
        self.assertEqual(sorted(boards(found)), [(6, cols) for cols in range(6, 14)] + [
            (7, cols) for cols in range(7, 11)])
        for line in found:
            alone = self.record("solve", "{rows}x{cols}".format(**line), "--no-store")
            self.assertEqual(line, {name: alone[name] for name in line})
        self.assertIn(895, [line["p_positions"] for line in found])

    def test_a_larger_budget_goes_on_and_a_smaller_one_prints_less(self):
        for cols in (12, 23, 10):
            found = self.records("search", "--rows", 8, "--positions", positions(8, cols))
            self.assertEqual(boards(found), [(8, n) for n in range(8, cols + 1)])
            self.assertEqual(bites(found[2]), PUBLISHED[8, 10])

    def test_it_keeps_what_was_there(self):
        for box in ("8x10", "7x31", "9,7,7,2"):
            self.chomp("solve", box)
        before = self.record("info")
        self.chomp("search", "--rows", "6-9", "--positions", "1e7")
        self.assertEqual({**self.record("info"), "bytes": 0}, {**before, "bytes": 0})
        self.assertEqual(self.record("query", "8x11")["source"], "computed")
        self.chomp("check", "--full")

    def test_keep(self):
        self.chomp("search", "--rows", "7-8", "--positions", positions(8, 10), "--keep")
        self.assertEqual(self.listed(), [(7, 11), (8, 10)])
        self.chomp("check", "--full")

    def test_a_find_is_printed_at_once_and_a_stopped_search_resumes(self):
        for stop, code in ((signal.SIGKILL, -9), (signal.SIGINT, 130)):
            shutil.rmtree(self.db, ignore_errors=True)
            process = self.start("search", "--rows", 8, "--min-moves", 2, "--positions", "3e11",
                                 "--memory", "1G", "--format", "json")
            self.assertEqual(bites(json.loads(process.stdout.readline())), PUBLISHED[8, 10])
            self.refused(4, "another", "search", "--rows", 3, "--positions", 100)
            process.send_signal(stop)
            self.assertEqual(process.wait(), code)
            found = self.records("search", "--rows", 8, "--min-moves", 2, "--positions", "1e8")
            self.assertEqual(boards(found), [(8, 10), (8, 22), (8, 23)])

    def test_the_budgets_of_time_and_disk_are_named(self):
        self.chomp("search", "--rows", "9-10", "--time", "0.5s")
        self.assertRegex(self.stderr, r"9 rows: .*--time\n.*10 rows: .*--time\n$")
        self.chomp("search", "--rows", 7, "--disk", "1M", "--keep", "--db", "small")
        self.assertRegex(self.stderr, r"7 rows: complete to 7x\d\d; .*--disk\n$")
        self.db = self.dir / "small"
        self.assertIn(self.block_bytes(), range(2**19, 2**20))

    def test_a_dry_run_plans_for_another_machine_and_writes_nothing(self):
        def plan(*options):
            return self.record("search", "--rows", 24, "--dry-run", "--time", "30d", *options)

        large = plan("--threads", 256, "--memory", "2T", "--disk", "100T")
        self.assertGreater(large["cols"], plan("--threads", 2, "--disk", "100T")["cols"])
        self.assertLess(large["estimated_disk_bytes"], 100 * 2**40)
        self.assertLess(large["estimated_seconds"], 30 * 86400)
        self.assertEqual(plan("--disk", "1G")["limit"], "disk")
        self.assertEqual(snapshot(self.dir), {})

    def test_a_journal_that_is_cut_short_is_mended_and_an_altered_one_is_refused(self):
        search = ["search", "--rows", 6, "--positions", 30000, "--digests"]
        whole = self.chomp(*search)
        journal = self.db / "search" / "journal"
        text = journal.read_text()
        journal.write_text(text[:text.index('{"cols":12') + 20])
        self.assertEqual(self.chomp(*search), whole)
        journal.write_text(text.replace('"p_positions":895', '"p_positions":896'))
        self.refused(4, "line 8 of the journal", *search)

    def test_a_second_solve_must_agree_with_the_journal(self):
        self.chomp("search", "--rows", 6, "--positions", 30000)
        journal = self.db / "search" / "journal"
        lines = [line.split("\t")[0].replace('"p_positions":895', '"p_positions":896')
                 for line in journal.read_text().splitlines()]
        journal.write_text("".join(f"{line}\t{zlib.crc32(line.encode()):08x}\n" for line in lines))
        self.refused(4, "one of the two solves is wrong", "search", "--rows", 6, "--positions", 1e5)

    def test_bad_options(self):
        self.refused(2, "budget", "search", "--rows", 6)
        for rows in ("0", "6-", "six", "34"):
            self.refused(2, rows, "search", "--rows", rows, "--positions", 100)
        self.refused(2, "the end of --rows", "search", "--rows", "9-6", "--positions", 100)
        for option, value in (("--positions", "-1"), ("--positions", "nan"), ("--time", "soon"),
                              ("--time", "0"), ("--disk", "lots")):
            self.refused(2, value, "search", "--rows", 6, option, value)
        self.assertEqual(snapshot(self.dir), {})


class Drop(StoreTest):
    def test_it_cuts_back_to_the_narrower_box_and_then_frees_the_table(self):
        for box in ("6x13", "8x10", "8x30"):
            self.chomp("solve", box)
        before = snapshot(self.db)
        guess = self.record("drop", "30x8", "--dry-run")
        self.assertEqual(self.record("drop", "8x10", "--dry-run")["estimated_freed_bytes"], 0)
        self.assertEqual(snapshot(self.db), before)

        size = self.block_bytes()
        done = self.record("drop", "30x8")
        self.assertEqual((done["dropped"], done["kept"]), ("8x30", "8x10"))
        self.assertLess(self.block_bytes(), size / 20)
        self.assertAlmostEqual(guess["estimated_freed_bytes"] / done["freed_bytes"], 1, delta=0.3)
        self.assertEqual([self.record("query", box)["source"] for box in ("8x10", "8x11")],
                         ["store", "computed"])
        self.chomp("check", "--full")

        self.assertIsNone(self.record("drop", "8x10")["kept"])
        self.assertEqual(self.listed(), [(6, 13)])
        self.refused(2, "does not hold 8x10", "drop", "8x10")
        self.assertEqual(bites(self.record("table", "8x10", "--min-moves", 2)), PUBLISHED[8, 10])

    def test_to_a_width(self):
        self.chomp("solve", "6x30")
        self.refused(2, "below 30", "drop", "6x30", "--to", 30)
        self.refused(2, "--to 0", "drop", "6x30", "--to", 5)
        self.chomp("drop", "6x30", "--to", 13)
        [box] = self.record("info")["boxes"]
        self.assertEqual((box["cols"], box["p_positions"]), (13, 895))
        self.chomp("check", "--full")

    def test_a_shape(self):
        for shape in ("30,30,4,2,1", "8x10"):
            self.chomp("solve", shape)
        self.assertEqual(self.record("drop", "30,30,4,2,1", "--to", 20)["kept"], "20,20,4,2,1")
        self.chomp("check", "--full")
        self.chomp("drop", "20,20,4,2,1")
        self.assertEqual(self.record("query", "20,20,4,2,1")["source"], "computed")
        self.assertEqual(self.record("query", "8x10")["source"], "store")

    def test_each_released_store_can_be_emptied_and_filled_again(self):
        for fixture in (ROOT / "tests" / "fixtures").iterdir():
            shutil.rmtree(self.db, ignore_errors=True)
            shutil.copytree(fixture, self.db)
            info = self.record("info")
            names = [f"{rows}x{cols}" for rows, cols in boards(info["boxes"])]
            names += [",".join(map(str, shape["shape"])) for shape in info.get("shapes", [])]
            while names:
                self.chomp("drop", names.pop())
                self.chomp("check", code=0 if names else 3)
            self.assertEqual(self.listed(), [])
            self.assertEqual(self.record("solve", "6x13")["p_positions"], 895)

    def test_without_a_store(self):
        self.refused(4, "no store", "drop", "8x10")
        self.assertEqual(snapshot(self.dir), {})


if __name__ == "__main__":
    main()
