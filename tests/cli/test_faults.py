"""Damaged, foreign and unusable stores, and failing output."""

import fcntl
import os
import random
import resource
import shutil
import subprocess

import harness
from harness import ROOT, ChompTest, bites, main, snapshot


class Faults(ChompTest):
    def test_any_damaged_file_gives_an_error_or_the_right_answer(self):
        for box in ("8x10", "6x13"):
            self.chomp("solve", box, "--db", "intact")
        table = self.chomp("table", "8x10", "--db", "intact")
        rng = random.Random(1)

        def flip(path):
            data = bytearray(path.read_bytes())
            data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
            path.write_bytes(data)

        harms = [os.unlink, flip, flip, lambda path: os.truncate(path, path.stat().st_size - 3),
                 lambda path: os.truncate(path, path.stat().st_size // 2)]
        for original, content in sorted(snapshot(self.dir / "intact").items()):
            for harm in harms if content.strip(b"\0") else []:
                shutil.rmtree(self.db, ignore_errors=True)
                shutil.copytree(self.dir / "intact", self.db)
                path = self.db / original.relative_to(self.dir / "intact")
                harm(path)
                before = snapshot(self.db)
                with self.subTest(file=path.name, harm=harms.index(harm)):
                    printed = self.chomp("table", "8x10", code=(0, 4))
                    self.assertEqual((printed, len(self.stderr.splitlines())),
                                     (table, 0) if self.code == 0 else ("", 1))
                    self.assertEqual(snapshot(self.db), before)
                    self.chomp("check", "--full", code=(0, 4))
                    if self.code == 0:  # The harm is to nothing that is read. The proof is noted.
                        manifest = self.db / "chomp-manifest"
                        before[manifest] = manifest.read_bytes()
                    if path.name in ("extents", "chomp-manifest") or harm is not flip and (
                            path.suffix == ".sst" or path.name.startswith("MANIFEST")):
                        self.assertEqual(self.code, 4)
                        self.chomp("solve", "8x11", code=4)
                    self.assertEqual(snapshot(self.db), before)

    def test_one_changed_byte_of_a_block(self):
        self.chomp("solve", "8x10")
        [path] = self.db.rglob("*.sst")
        data = bytearray(path.read_bytes())
        data[300] ^= 1
        path.write_bytes(data)
        for command in (["check"], ["query", "8x10"], ["export", "8x10"], ["solve", "8x11"]):
            self.refused(4, "damaged", *command)

    def test_a_damaged_store_is_not_written_to(self):
        self.chomp("solve", "8x30")
        largest = max(self.db.rglob("*.sst"), key=lambda path: path.stat().st_size)
        data = bytearray(largest.read_bytes())
        data[len(data) // 2] ^= 1
        largest.write_bytes(data)
        before = snapshot(self.db)
        self.refused(4, "damaged", "solve", "5x40")
        self.assertEqual(snapshot(self.db), before)

    def test_a_writer_on_another_machine_keeps_this_one_out(self):
        """Of its locks, a network file system shows only those on files."""
        self.chomp("solve", "8x10")
        before = snapshot(self.db)
        for name in ("LOCK", "shard-0/LOCK"):
            with open(self.db / name, "w") as file:
                fcntl.lockf(file, fcntl.LOCK_EX)
                self.refused(4, "locked by another solve", "solve", "8x11")
                self.assertEqual(self.record("query", "8x10")["source"], "store")
        (self.db / "LOCK").unlink()
        self.assertEqual(snapshot(self.db), before)

    def test_a_newer_format(self):
        self.chomp("solve", "3x4")
        manifest = self.db / "chomp-manifest"
        manifest.write_text(manifest.read_text().replace('"format":3', '"format":4'))
        for command in (["info"], ["query", "3,2"], ["solve", "3x5"]):
            self.refused(4, "upgrade", *command)

    def test_what_is_not_a_store_is_left_alone(self):
        self.db.mkdir()
        (self.db / "000012.sst").write_text("somebody's data")
        before = snapshot(self.dir)
        for command in (["info"], ["query", "3,2"], ["solve", "3x5"], ["check"]):
            self.refused(4, "not a chomp store", *command)
        self.refused(4, "not a directory", "solve", "3x5", "--db", self.db / "000012.sst")
        self.assertEqual(snapshot(self.dir), before)

    def test_a_read_only_store_answers_but_does_not_grow(self):
        self.chomp("solve", "8x10")
        options = {}
        if os.geteuid() == 0:  # Permissions do not bind root.
            options = {"user": 65534, "executable": shutil.copy(harness.CHOMP, self.dir)}
            self.dir.chmod(0o755)
        subprocess.run(["chmod", "-R", "a+rX-w", self.db], check=True)
        self.assertEqual(self.record("query", "8x10", **options)["source"], "store")
        self.chomp("table", "8x10", **options)
        self.chomp("check", **options)
        self.refused(4, "Permission denied", "solve", "8x11", **options)
        self.refused(4, "Permission denied", "solve", "8x11", "--db", self.db / "new", **options)

    def test_a_failed_write_loses_nothing(self):
        self.chomp("solve", "8x10")
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30000, 30000))  # noqa: E731
        self.refused(4, "cannot write", "solve", "8x22", preexec_fn=limit)
        self.assertEqual(self.record("query", "8x10")["source"], "store")
        self.assertEqual(bites(self.records("table", "8x22")[-1]), [(2, 9), (3, 7)])
        self.chomp("check")

    def test_output_that_nobody_takes(self):
        with open("/dev/full", "w") as full:
            self.refused(4, "standard output", "table", "3x3", stdout=full)
            self.refused(4, "standard output", "export", "8x16", stdout=full)
        process = self.start("export", "8x16")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.stderr.read(), "")

    def test_the_store_of_format_1_opens_whole_and_grows(self):
        shutil.copytree(ROOT / "tests/fixtures/format-1", self.db)
        self.assertEqual([(box["rows"], box["cols"]) for box in self.record("info")["boxes"]],
                         [(6, 13), (7, 7), (8, 10)])
        answer = self.record("query", "8x10")
        self.assertEqual((bites(answer), answer["source"]), ([(4, 9), (5, 6)], "store"))
        self.assertEqual(self.record("solve", "6x13")["p_positions"], 895)
        self.chomp("solve", "7x9")
        self.chomp("check", "--full")

    def test_the_store_that_the_first_release_locked_out_resumes_and_widens(self):
        shutil.copytree(ROOT / "tests/fixtures/format-1-merged", self.db)
        for width in range(33, 61):
            for rows in (3, 4):
                self.chomp("solve", f"{rows}x{width}")
        self.chomp("check", "--full")
        self.assertLess(len(list(self.db.rglob("*.sst"))), 45)
        counts = self.tsv("count", "3x60")[-60:]
        self.assertEqual([line[2] for line in counts[:5]], ["1", "3", "5", "7", "10"])  # A029899


if __name__ == "__main__":
    main()
