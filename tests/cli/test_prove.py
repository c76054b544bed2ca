"""chomp-prove as a user runs it, and the proofs of `check` and `search`."""

import json
import re
import shlex
import shutil
import subprocess
import zlib
from pathlib import Path

from harness import CHOMP, ROOT, ChompTest, main, recorded_openings, snapshot

PROVE = Path(CHOMP).with_name("chomp-prove")


class ProveTest(ChompTest):
    def prove(self, *words, db=None, code=0):
        run = subprocess.run([PROVE, db or self.db, *map(str, words)], capture_output=True,
                             text=True, timeout=500)
        self.assertEqual(run.returncode, code, run.stderr)
        self.stderr = run.stderr
        return run.stdout

    def proved_shares(self):
        return [box["proved_share"] for box in self.record("info")["boxes"]]

    def reseal(self, file, edit):
        content = json.loads(file.read_text().splitlines()[0])
        edit(content)
        line = json.dumps(content)
        file.write_text(f"{line}\n{zlib.crc32(line.encode()):08x}\n")


class Prover(ProveTest):
    def test_it_prints_the_published_openings_and_only_reads(self):
        self.chomp("solve", "9x14")
        before = snapshot(self.db)
        self.assertEqual(self.prove("8x10"), "proved: 8x10\npositions: 43757\nP-positions: 1000\n"
                         "digest: 17affafb0817c00d\nwinning openings: (4,9) (5,6)\n")
        self.assertIn("openings: (6,5) (9,4)\n", self.prove("10X8"))
        self.assertIn("openings: none\n", self.prove("1x1"))
        self.assertIn("openings: none\n", self.prove("5,1^4"))
        self.assertIn("openings: (2,2)\n", self.prove("10x10"))
        for board in [(6, 13), (9, 10), (9, 14), (3, 14), (2, 9)]:
            moves = " ".join(f"({row},{col})" for row, col in recorded_openings()[board])
            self.assertIn(f"openings: {moves}\n", self.prove("{}x{}".format(*board)))
        self.assertEqual(snapshot(self.db), before)

    def test_every_released_store_is_proved(self):
        for store in (ROOT / "tests/fixtures").iterdir():
            info = self.record("info", "--db", store)
            for held in info["boxes"] + info.get("shapes", []):
                name = ",".join(map(str, held.get("shape", []))) or "{rows}x{cols}".format(**held)
                with self.subTest(store=store.name, shape=name):
                    if held["complete"]:
                        self.assertIn("P-positions: {p_positions}\ndigest: {digest}\n"
                                      .format(**held), self.prove(name, db=store))
                    elif held["solved_share"] < 1:
                        self.prove(name, db=store, code=3)

    def test_parts_add_up_and_none_claims_the_whole(self):
        for box in "7x19", "11x11":
            whole = self.record("solve", box)
            parts = [self.prove(box, "--part", f"{i}/7", "--threads", i) for i in range(1, 8)]
            self.assertFalse([part for part in parts if re.search("proved|openings", part)])
            counts, digests = zip(*(re.findall(r"this part: (\w+)", part) for part in parts))
            self.assertEqual(sum(map(int, counts)), whole["p_positions"])
            self.assertEqual(sum(int(d, 16) for d in digests) % 2**64, int(whole["digest"], 16))

    def test_what_is_not_proved_has_its_exit_code(self):
        self.prove("3x3", code=4)
        self.chomp("solve", "4x9")
        for words in (["4x"], ["0x3"], ["2,3"], ["x"], [""], ["4x9", "--part", "0/2"],
                      ["4x9", "--part", "3/2"], ["4x9", "--part", "2"], ["4x9", "--memory", "a"],
                      ["4x9", "--threads", "0"], ["2x1000001"], []):
            self.assertEqual(self.prove(*words, code=2), "", words)
        for words in ["4x10"], ["6x6"], ["40x1000"], ["1000000x1000000"], ["4x9", "--memory", "1M"]:
            self.assertEqual(self.prove(*words, code=3), "")

    def test_a_table_that_is_shorter_than_it_claims_does_not_pass(self):
        self.chomp("solve", "4x9")
        self.reseal(self.db / "chomp-manifest", lambda it: it["holds"][0].update(cols=12, width=12))
        self.prove("4x12", code=4)
        self.reseal(self.db / "shard-0/extents", lambda it: it["tables"][0].update(end=10**6))
        self.prove("4x12", code=4)

    def test_it_is_short_and_stands_alone(self):
        text = "".join(file.read_text() for file in (ROOT / "prover").glob("*pp"))
        self.assertLessEqual(text.count("\n"), 800)
        for header in re.findall(r'#include "(.*)"', text):
            self.assertIn(header, [file.name for file in (ROOT / "prover").iterdir()])


class Check(ProveTest):
    def test_info_shows_how_far_a_table_is_proved(self):
        self.chomp("solve", "5x20")
        self.assertEqual(self.proved_shares(), [0])
        self.assertEqual(self.tsv("check")[-1][:4], ["full", "5x20", "53129", "pass"])
        self.chomp("solve", "5x30")
        self.assertEqual(self.proved_shares(), [1, 53130 / 324632])
        self.chomp("check", "--full")
        self.assertEqual(self.proved_shares(), [1, 1])
        self.chomp("drop", "5x30")
        self.chomp("solve", "5x30")
        self.assertEqual(self.proved_shares(), [1, 53130 / 324632])

    def test_what_is_only_sampled_is_named_last_with_its_remedy(self):
        store = ("--db", "the $tore's name")
        self.chomp("solve", "8x24", *store)
        *_, start, last = self.tsv("check", "--time", "0.001s", *store)
        self.assertRegex("\t".join(start), r"^full\t8x1?\d\t")
        self.assertEqual(last[:2], ["unproved", "8x24"])
        self.chomp(*shlex.split(re.fullmatch(r".*chomp (.*) takes about .*", last[4])[1]))
        self.assertNotIn("unproved", self.chomp("check", "--time", "0.001s", *store))

    def test_a_full_check_goes_on_where_it_was_stopped_and_then_starts_over(self):
        self.chomp("solve", "6x20")
        self.reseal(self.db / "chomp-manifest",
                    lambda it: it["tables"][0].update(proved=1001, proof_stopped_at=1001))
        self.assertIn("resumed after 1,000", self.chomp("check", "--full"))
        self.assertNotIn("resumed", self.chomp("check", "--full"))

    def test_a_check_does_not_upgrade_an_old_store(self):
        shutil.copytree(ROOT / "tests/fixtures/format-2", self.db)
        before = snapshot(self.db)
        self.chomp("check", "--full")
        self.assertEqual(snapshot(self.db), before)


class Search(ProveTest):
    WORDS = "search", "--rows", "3-6", "--positions", "1e5"

    def journal(self):
        lines = (self.db / "search/journal").read_text().splitlines()
        return [json.loads(line.split("\t")[0]) for line in lines]

    def test_boards_that_an_earlier_search_found_are_proved_too(self):
        plain = sorted(self.tsv(*self.WORDS))
        widest = {entry["rows"]: entry["cols"] for entry in self.journal()}
        self.assertEqual(sorted(self.tsv(*self.WORDS, "--prove")), plain)
        self.assertIn("6 rows: proved to 6x16", self.stderr)
        journal = self.journal()
        self.assertEqual({e["rows"]: e["proved_to"] for e in journal if "proved_to" in e}, widest)
        self.assertEqual(self.record("info")["boxes"], [])
        self.assertEqual(sorted(self.tsv(*self.WORDS, "--prove")), plain)
        self.assertEqual(self.journal(), journal)

    def test_a_wrong_line_of_the_journal_is_not_called_proved(self):
        self.chomp(*self.WORDS)
        entries = self.journal()
        entries[5]["openings"] = [[1, 2]]
        (self.db / "search/journal").write_text("".join(
            f"{line}\t{zlib.crc32(line.encode()):08x}\n" for line in map(json.dumps, entries)))
        self.chomp(*self.WORDS, "--prove", code=4)
        self.assertIn("the journal is wrong about {rows}x{cols}".format(**entries[5]), self.stderr)

    def test_kept_tables_are_on_record_as_proved(self):
        self.chomp(*self.WORDS, "--prove", "--keep")
        self.assertEqual(set(self.proved_shares()), {1})

    def test_the_dry_run_includes_the_proof(self):
        words = "search", "--rows", "10", "--positions", "2e10", "--dry-run"
        plain, proving = self.record(*words), self.record(*words, "--prove")
        self.assertGreater(proving["estimated_seconds"], 1.5 * plain["estimated_seconds"])

    def test_the_dry_run_includes_the_memory_of_a_proof_on_many_threads(self):
        def memory(*more):
            return self.record("search", "--rows", 10, "--positions", "2e12", "--threads", 64,
                               "--disk", "1T", "--dry-run", *more)["estimated_memory_bytes"]

        self.assertGreater(memory("--memory", "500G", "--prove"), 1.2 * memory("--memory", "500G"))
        self.assertLessEqual(memory("--memory", "50G", "--prove"), 1.01 * (50 << 30))


if __name__ == "__main__":
    main()
