"""What the user solved stays until they drop it, and can be moved and identified."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import zlib
from datetime import datetime, timezone
from pathlib import Path

from harness import ROOT, ChompTest, bites, main, recorded_openings, snapshot

LONG_SEARCH = ["search", "--rows", 10, "--positions", "3e10", "--memory", "1G"]


def catches_interrupts(process):
    """A program that is still being loaded does not."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("SigCgt:")[2].split()[0], 16) >> (signal.SIGINT - 1) & 1


class HoldsTest(ChompTest):
    def holds(self, *options):
        info = self.record("info", *options)
        return {(",".join(map(str, entry["shape"])) if "shape" in entry else
                 "{rows}x{cols}".format(**entry), entry["held_by"]): entry
                for entry in info["boxes"] + info.get("shapes", [])}

    def run_until(self, position, *words, db="chomp.db"):
        """Starts a command, and returns once the store has solved that position."""
        process = self.start(*words, "--db", db, stdout=subprocess.DEVNULL)
        while True:
            found = self.records("query", position, "--db", db, "--memory", "20M", code=(0, 3))
            if found and found[0]["source"] == "store" and catches_interrupts(process):
                return process
            self.assertIsNone(process.poll())
            time.sleep(0.05)

    def stop(self, process):
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)

    def stored(self, position, *options):
        return self.record("query", position, *options)["source"] == "store"

    def block_bytes(self, db="chomp.db"):
        return sum(path.stat().st_size for path in (self.dir / db).rglob("*.sst"))


class Holds(HoldsTest):
    WIDE = "24^9,23"  # Deep enough that only a table answers it.

    def test_a_solve_that_a_search_has_covered(self):
        search = self.run_until(self.WIDE, *LONG_SEARCH)
        self.chomp("solve", "10x14")
        self.refused(4, "locked by another solve, search", "solve", "11x12")
        self.stop(search)
        self.chomp("solve", "20,20,9,3")
        self.chomp("table", "6x16")
        self.chomp("search", "--rows", 10, "--positions", 1000, "--disk", "100K")
        self.assertEqual(list(self.holds()),
                         [("6x16", "user"), ("10x14", "user"), ("20,20,9,3", "user")])
        self.assertTrue(all(map(self.stored, ("6x13", "10x14", "20,20,9,3"))))
        self.assertLess(self.block_bytes(), 100_000)
        self.chomp("check", "--full")

    def test_a_stopped_solve_keeps_its_progress_through_searches(self):
        solve = ["solve", "10x60", "--memory", "1G"]
        self.stop(self.run_until("12^10", *solve))
        self.stop(self.run_until(self.WIDE, *LONG_SEARCH))
        self.stop(self.run_until("25^10", *solve))
        share = self.holds()["10x60", "user"]["solved_share"]
        self.chomp("search", "--rows", 10, "--positions", "1e6")
        self.assertEqual(list(self.holds()), [("10x60", "user")])
        self.assertEqual(self.holds()["10x60", "user"]["solved_share"], share)

    def test_what_a_stopped_search_was_to_keep(self):
        self.stop(self.run_until(self.WIDE, *LONG_SEARCH, "--keep"))
        before = self.holds()
        self.chomp("search", "--rows", 10, "--positions", "1e6")
        self.assertEqual(self.holds(), before)
        self.assertTrue(self.stored(self.WIDE))

    def test_a_smaller_search_leaves_the_table_of_a_larger_one(self):
        self.stop(self.run_until(self.WIDE, *LONG_SEARCH))
        before = self.holds()
        [(box, _)] = before
        for options in ([], ["--prove"]):
            found = self.records("search", "--rows", 10, "--positions", "2e6", "--min-moves", 2,
                                 *options)
            self.assertEqual(list(map(bites, found)), [[(5, 13), (7, 9)]])
            self.assertIn(f"chomp drop {box} frees it", self.stderr)
            self.assertEqual(list(self.holds()), list(before))
            self.assertTrue(self.stored(self.WIDE))
        self.chomp("search", "--rows", 10, "--positions", "2e6", "--disk", "10K")
        self.assertEqual((self.holds(), self.block_bytes()), ({}, 0))

    def test_the_table_of_a_stopped_search_can_be_dropped(self):
        self.stop(self.run_until(self.WIDE, *LONG_SEARCH))
        [(box, holder)] = self.holds()
        self.assertEqual(holder, "search")
        self.chomp("drop", box)
        self.assertEqual((self.holds(), self.block_bytes()), ({}, 0))

    def test_a_box_within_another_outlives_it(self):
        self.chomp("solve", "7x40")
        self.chomp("solve", "5x12")
        self.assertEqual(self.holds()["5x12", "user"]["within"], "7x12")
        self.assertIn("would drop 7x40, keep 5x12 ", self.chomp("drop", "7x40", "--dry-run"))
        self.assertEqual(self.record("drop", "7x40")["also_kept"], "5x12")
        self.assertIsNone(self.holds()["5x12", "user"]["within"])
        self.assertEqual((self.stored("5x12"), self.stored("7x12")), (True, False))
        self.chomp("check", "--full")

    def test_to_names_all_that_goes(self):
        for box in ("6x30", "6x20", "6x13", "6x8", "4x25"):
            self.chomp("solve", box)
        for options in (["--dry-run"], []):
            done = self.record("drop", "6x20", "--to", 10, *options)
            self.assertEqual([done[key] for key in ("dropped", "kept", "also_kept")],
                             ["6x13 6x20 6x30", "6x10", "4x25"])
        self.assertEqual([box for box, _ in self.holds()], ["4x25", "6x8", "6x10"])

    def test_reading_a_held_box_writes_nothing(self):
        self.chomp("solve", "8x12")
        before = snapshot(self.db)
        for command in ("table", "count", "export"):
            self.chomp(command, "6x11")
        self.chomp("solve", "12x8")
        self.assertEqual(snapshot(self.db), before)

    def test_an_old_store_with_a_stopped_search_loses_nothing(self):
        shutil.copytree(ROOT / "tests/fixtures/format-2-stopped-search", self.db)
        before = self.holds()
        self.assertEqual([name for name, holder in before if holder == "user"],
                         ["8x10", "9x10", "9x26", "12,7,7,2"])
        found = self.records("search", "--rows", 9, "--min-moves", 2, "--positions", "2e7")
        self.assertEqual(list(map(bites, found)), [[(7, 8), (9, 5)]])
        self.assertEqual(list(self.holds()), list(before))
        self.assertEqual(self.record("info")["format_version"], 3)
        self.assertIsNone(self.holds()["9x26", "user"]["made_by"][0]["version"])
        self.chomp("check")

    def test_a_store_of_format_3_keeps_its_holds_proofs_and_journal(self):
        shutil.copytree(ROOT / "tests/fixtures/format-3", self.db)
        self.chomp("solve", "2x60")
        holds = self.holds()
        self.assertEqual([key for key, entry in holds.items() if entry["proved_share"] < 1],
                         [("2x60", "user"), ("8x8", "search")])
        self.assertEqual(len(holds), 9)
        self.assertEqual([maker["version"] for maker in holds["6x20", "user"]["made_by"]],
                         [None, "2.0.0"])
        journal = (self.db / "search/journal").read_bytes()
        found = self.records("search", "--rows", 4, "--positions", 1000, "--prove")
        self.assertEqual({line["cols"]: bites(line) for line in found},
                         {cols: recorded_openings()[4, cols] for cols in range(4, 11)})
        self.assertEqual((self.db / "search/journal").read_bytes(), journal)
        self.assertEqual(bites(self.record("query", "6x13")), [(4, 12), (5, 9)])
        self.chomp("check", "--full")

    def test_a_table_says_what_made_it(self):
        days = {str(datetime.now(timezone.utc).date())}
        self.chomp("solve", "6x13")
        days.add(str(datetime.now(timezone.utc).date()))
        [maker] = self.holds()["6x13", "user"]["made_by"]
        version, commit = re.fullmatch(r"chomp (\S+)(?: \((.+)\))?\n",
                                       self.chomp("--version")).groups()
        self.assertEqual([maker[key] for key in ("version", "commit", "device")],
                         [version, commit, "cpu"])
        self.assertIn(maker["date"], days)
        self.assertIn(f"on cpu, {maker['date']}", self.chomp("info"))

    def test_drop_on_a_disk_with_no_free_byte(self):
        disk = self.dir / "disk"
        disk.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=8M", "tmpfs", disk]
        if os.geteuid() != 0 or subprocess.run(mount, capture_output=True).returncode != 0:
            self.skipTest("it takes root to mount a small disk")
        self.addCleanup(subprocess.run, ["umount", disk], check=True)

        def drop_when_full(*words):
            with open(disk / "filler", "ab", buffering=0) as filler, self.assertRaises(OSError):
                while True:
                    filler.write(bytes(4096))
            self.chomp("drop", *words, "--db", disk / "db")

        for box in ("6x13", "8x30", "5x20", "7x35"):
            self.chomp("solve", box, "--db", disk / "db")
        for words in (["7x35", "--to", 34], ["8x30"], ["7x34"], ["5x20"]):
            drop_when_full(*words)
            self.chomp("check", "--db", disk / "db")
        self.assertEqual(list(self.holds("--db", disk / "db")), [("6x13", "user")])
        self.assertLess(self.block_bytes("disk/db"), 10_000)


class Copy(HoldsTest):
    def test_it_takes_only_what_is_named(self):
        for shape in ("9x26", "40,40,5,2"):
            self.chomp("solve", shape, "--db", "server")
        names = ["10x8", "6x13", "7x7", "9x10", "30,30,5,2", "20,9,9,4,1", "3^9"]
        self.chomp("copy", *names, "--from", "server", "--dry-run")
        self.assertFalse(self.db.exists())
        self.chomp("copy", *names, "--from", "server")
        self.assertLess(self.block_bytes(), self.block_bytes("server") / 20)
        self.assertEqual(len(self.holds()), len(names))
        for name in names:
            self.assertEqual(self.record("solve", name)["digest"],
                             self.record("solve", name, "--no-store")["digest"])
        self.assertEqual(bites(self.record("query", "8x10")), [(4, 9), (5, 6)])
        self.chomp("check", "--full")

    def test_a_box_that_the_source_has_only_transposed(self):
        self.chomp("solve", "30,4^9", "--db", "server")
        self.chomp("copy", "4x10", "--from", "server")
        self.assertEqual(self.holds()["4x10", "user"]["digest"],
                         self.record("solve", "4x10", "--no-store")["digest"])
        self.chomp("check", "--full")

    def test_a_square_joins_a_shape_that_reaches_past_it(self):
        self.chomp("solve", "6x6", "--db", "server")
        self.chomp("solve", "12,8,8,5,1,1")
        self.chomp("copy", "--from", "server")
        self.assertEqual(bites(self.record("query", "6x6")), [(2, 2)])
        self.assertEqual([name for name, _ in self.holds()], ["6x6", "12,8,8,5,1,1"])
        self.chomp("check", "--full")

    def test_every_released_store_is_copied_whole(self):
        for fixture in (ROOT / "tests/fixtures").iterdir():
            shutil.rmtree(self.db, ignore_errors=True)
            self.chomp("copy", "--from", fixture)
            ours = self.holds()
            theirs = {(name, "user"): entry
                      for (name, _), entry in self.holds("--db", fixture).items()}
            self.assertEqual(set(ours), set(theirs))
            for name, entry in theirs.items():
                self.assertIn(entry["digest"], (None, ours[name]["digest"]))
                self.assertGreaterEqual(ours[name]["solved_share"], entry["solved_share"])
            self.chomp("check", "--samples", 20)

    def test_beside_a_solve_and_again_later(self):
        solve = self.run_until("14^10", "solve", "10x50", "--memory", "1G", db="server")
        self.assertFalse(self.record("copy", "--from", "server")["complete"])
        self.stop(solve)
        self.assertEqual(bites(self.record("query", "10x14")), [(5, 13), (7, 9)])
        self.chomp("copy", "--from", "server")
        self.assertEqual(self.holds(), self.holds("--db", "server"))
        self.chomp("check", "--samples", 20)

    def test_a_source_that_differs_from_its_own_record(self):
        self.chomp("solve", "6x13", "--db", "server")
        manifest = self.dir / "server/chomp-manifest"
        content = json.loads(manifest.read_text().splitlines()[0])
        content["holds"][0]["p_positions"] += 1
        line = json.dumps(content)
        manifest.write_text(f"{line}\n{zlib.crc32(line.encode()):08x}\n")
        self.refused(4, "differs from its recorded digest", "copy", "--from", "server")
        self.assertEqual(self.block_bytes(), 0)

    def test_refusals(self):
        self.chomp("solve", "6x13", "--db", "server")
        self.refused(3, "has not solved 6x14", "copy", "6x14", "--from", "server")
        self.refused(4, "no store", "copy", "--from", "nowhere")
        self.refused(2, "same store", "copy", "--from", "server", "--db", "./server")
        self.assertFalse(self.db.exists())


class Budgets(HoldsTest):
    def test_the_same_search_gets_further_each_time(self):
        reached = []
        for _ in range(4):
            self.chomp("search", "--rows", 10, "--time", "0.5s", "--disk", "2G")
            [((_, holder), entry)] = self.holds().items()
            self.assertEqual(holder, "search")
            reached.append(round(entry["positions"] * entry["solved_share"]))
        self.assertEqual(reached, sorted(set(reached)))

    def test_tables_that_wait_for_time_stay_within_the_disk(self):
        for _ in range(4):
            self.chomp("search", "--rows", "8-11", "--time", "0.2s", "--disk", "8M")
            self.assertLess(self.block_bytes(), 8 * 2**20)

    def test_the_narrowest_rows_heed_the_time_and_a_signal(self):
        self.chomp("search", "--rows", "1-5", "--time", "2s", stdout=subprocess.DEVNULL)
        self.assertEqual(self.stderr.count("--time"), 5)
        search = self.start("search", "--rows", 1, "--time", "1h", "--db", "other")
        search.stdout.readline()
        search.stdout.readline()
        search.send_signal(signal.SIGINT)
        self.assertLess(len(search.communicate()[0].splitlines()), 900_000)
        self.assertEqual(search.returncode, 130)

    def test_thin_shapes_stay_within_the_memory_or_are_refused(self):
        for shape in ("1000000x1", "1x1000000", "500000,1", "2,1^500000", "200000x1", "5000x2"):
            for command in ("solve", "table", "count", "stats", "stats --by-cells",
                            "grundy --table", "remoteness --table"):
                process = self.start(*command.split(), shape, "--memory", "100M",
                                     stdout=subprocess.DEVNULL)
                _, status, usage = os.wait4(process.pid, 0)
                with self.subTest(f"{command} {shape}"):
                    self.assertIn(os.waitstatus_to_exitcode(status), (0, 3))
                    self.assertLess(usage.ru_maxrss, 100 << 10)
        self.assertEqual(self.tsv("stats", "1x1000000", "--memory", "150M")[1:],
                         [["0", "1", "1"], ["1", "999999", "2"]])

    def test_a_size_reads_back_as_it_was_given(self):
        for given, shown in (("3G", "3 GiB"), ("1.5G", "1.5 GiB"), ("1500M", "1500 MiB")):
            self.refused(3, f"only {shown} is free", "solve", "24x24", "--dry-run", "--memory",
                         "1T", "--disk", given)


if __name__ == "__main__":
    main()
