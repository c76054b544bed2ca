"""solve, table and info. The expected moves are from Winning Ways and arXiv 2608.11290."""

from harness import ChompTest, bites, main, snapshot

HEADER = ["rows", "cols", "bite_row", "bite_col"]


class Solve(ChompTest):
    def test_summary(self):
        summary = self.record("solve", "6x13")
        self.assertEqual(
            list(summary), ["rows", "cols", "positions", "p_positions", "digest", "seconds"])
        self.assertEqual((summary["positions"], summary["p_positions"]), (27131, 895))
        self.assertIn("27,131", self.chomp("solve", "6x13"))

    def test_covered_box_adds_no_block_and_has_its_own_digest(self):
        alone = self.record("solve", "8x10", "--db", "alone")
        self.chomp("solve", "10x14")
        before = snapshot(self.db / "shard-0")
        for box in ("8x10", "10x8"):
            self.assertEqual(self.record("solve", box)["digest"], alone["digest"])
        self.assertEqual(snapshot(self.db / "shard-0"), before)

    def test_narrow_boxes(self):
        self.assertEqual(self.record("solve", "1x100000")["p_positions"], 1)
        self.assertEqual(self.record("solve", "5000x2")["p_positions"], 5000)
        self.assertEqual(self.tsv("table", "2x5000")[-1], ["2", "5000", "2", "5000"])
        self.assertEqual(self.tsv("table", "100000x1")[-1], ["100000", "1", "2", "1"])

    def test_what_cannot_fit_is_refused_before_anything_is_written(self):
        self.refused(3, "63 bits", "solve", "40x40")
        self.refused(3, "63 bits", "table", "1000000x1000000")
        self.refused(3, "of disk", "solve", "32x32")
        self.refused(3, "--memory", "solve", "20x20", "--memory", "1M")
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_dry_run_writes_nothing(self):
        self.assertGreater(self.record("solve", "10x30", "--dry-run")["estimated_disk_bytes"], 1e6)
        self.assertFalse(self.db.exists())

    def test_store_is_chosen_by_option_then_environment(self):
        self.env["CHOMP_DB"] = "from-env"
        self.chomp("solve", "3x4")
        self.chomp("solve", "3x4", "--db", "[a,b]")
        self.assertEqual({path.name for path in self.dir.iterdir()}, {"from-env", "[a,b]"})

    def test_bad_arguments(self):
        self.refused(2, "command", )
        self.refused(2, "frobnicate", "frobnicate")
        self.refused(2, "BOX", "solve")
        self.refused(2, "ROWSxCOLS", "solve", "8")
        self.refused(2, "at least 1", "solve", "0x5")
        self.refused(2, "--threads", "solve", "3x3", "--threads", "-1")
        self.refused(2, "4G", "solve", "3x3", "--memory", "lots")
        self.refused(2, "tsv", "solve", "3x3", "--format", "xml")

    def test_an_option_with_no_value_is_refused(self):
        for words in (["solve", "3x4", "--db"], ["solve", "3x4", "--memory"],
                      ["solve", "3x4", "--format"], ["export", "3x4", "--min"],
                      ["plot", "position", "3,2", "--output"], ["query", "--file"],
                      ["divisors", "12", "--named"], ["serve", "--host"]):
            *command, option = words
            for given in ([option + "="], [option, ""], [option]):
                self.refused(2, option + " has no value", *command, *given, "--quiet")
        self.assertEqual(list(self.dir.iterdir()), [])
        self.chomp("solve", "3x4", "--db=--odd")
        self.assertTrue((self.dir / "--odd").is_dir())

    def test_every_help_has_an_example(self):
        listing = self.chomp("--help").lower().split("subcommands:")[1].split("example")[0]
        commands = [line.split()[0] for line in listing.splitlines() if line[2:3].isalpha()]
        self.assertIn("solve", commands)
        for command in commands:
            self.assertIn(f"  chomp {command}", self.chomp(command, "--help").split("Example")[1])


class Table(ChompTest):
    def test_the_two_openings_of_8x10_in_both_orientations(self):
        self.assertEqual(self.tsv("table", "8x10", "--min-moves", "2"),
                         [HEADER, ["8", "10", "4", "9"], ["8", "10", "5", "6"]])
        self.assertEqual(bites(self.record("table", "10x8", "--min-moves", "2")), [(6, 5), (9, 4)])

    def test_text_draws_the_board(self):
        text = self.chomp("table", "8x10")
        self.assertIn("8x10   (4,9) (5,6)\n", text)
        self.assertIn("  4  #  #  #  #  #  #  #  #  *  #\n", text)
        self.assertNotIn("\x1b", text)


class Info(ChompTest):
    def test_lists_the_boxes(self):
        digest = self.record("solve", "13x6")["digest"]
        self.chomp("solve", "8x8")
        info = self.record("info")
        self.assertEqual(info["format_version"], 3)
        self.assertEqual(info["bytes"], sum(map(len, snapshot(self.db).values())))
        self.assertEqual([(box["rows"], box["cols"], box["complete"]) for box in info["boxes"]],
                         [(6, 13, True), (8, 8, True)])
        self.assertIn(digest, self.chomp("info"))
        self.assertEqual(self.tsv("info")[1][:6], ["6", "13", "true", "27131", "895", digest])

    def test_no_store(self):
        self.refused(4, "no store", "info")


if __name__ == "__main__":
    main()
