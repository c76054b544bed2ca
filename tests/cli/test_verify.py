"""verify: the catalogue, and users' own tables."""

from harness import ChompTest, main

HEADER = "rows\tcols\tbite_row\tbite_col\n"
TRUE = HEADER + "8\t10\t4\t9\n8\t10\t5\t6\n6\t13\t4\t12\n6\t13\t5\t9\n"


class Catalogue(ChompTest):
    def test_named_claims_run_and_the_others_say_that_they_did_not(self):
        verdicts = {r["claim"]: r for r in self.records("verify", "8x10", "a029899")}
        self.assertEqual(verdicts["8x10"]["computed"], "8x10: (4,9) (5,6)")
        self.assertEqual({name for name, r in verdicts.items() if r["verdict"] != "not run"},
                         {"8x10", "A029899"})
        self.assertEqual(set(verdicts), {r["claim"] for r in self.records("verify", "--list")})
        self.assertFalse(self.db.exists())

    def test_bad_requests(self):
        self.refused(2, "--list", "verify", "riemann")
        self.refused(2, "requires --file", "verify", "--transpose")
        self.refused(2, "excludes", "verify", "--all", "--file", "x")


class OwnTable(ChompTest):
    def findings(self, text, *options, code=1):
        rows = self.tsv("verify", "--file", "-", *options, stdin=text, code=code)
        return [" ".join(row).strip() for row in rows[1:]]

    def test_the_output_of_table_is_complete(self):
        table = self.chomp("table", "9x12", "--format", "tsv", "--db", "other")
        self.assertEqual(self.findings(table, "--complete", "9x12", code=0), [])
        self.assertEqual(self.findings(table.replace("3\t4\t2\t3\n", ""), "--complete", "9x12"),
                         ["left out 3 4 2 3"])
        self.assertFalse(self.db.exists())

    def test_wrong_missing_and_extra_moves(self):
        text = HEADER + "8\t10\t4\t9\n8\t10\t5\t7\n2\t2\t2\t2\n2\t2\t9\t9\n13\t6\t9\t5\n1\t1\n"
        self.assertEqual(self.findings(text), [
            "extra 2 2 9 9 5", "wrong 8 10 5 7 3", "missing 8 10 5 6 2", "missing 13 6 12 4 6"])

    def test_a_list_in_one_orientation_stands_for_both(self):
        self.assertEqual(self.findings(TRUE, "--complete", "10x10", "--min-moves", "2"),
                         ["left out 9 10 7 8", "left out 9 10 9 5"])

    def test_conventions_are_suggested_and_read(self):
        for lines, options in (("8 10 3 8\n8 10 4 5\n", ["--zero-based"]),
                               ("8 10 9 4\n8 10 6 5\n", ["--transpose"]),
                               ("8 10 8 3\n8 10 5 4\n", ["--zero-based", "--transpose"])):
            text = self.chomp("verify", "--file", "-", stdin=lines, code=1)
            self.assertTrue(text.endswith(f"right with {' '.join(options)}\n"), text)
            self.assertEqual(self.findings(lines, *options, code=0), [])

    def test_spreadsheet_forms(self):
        for text in (TRUE.replace("\t", ";"), TRUE.replace("\t", ",").upper(), TRUE + TRUE,
                     "\ufeffOpenings, 2024\r\n,,,\r\n" + TRUE.replace("\n", "\r\n"),
                     'Note,Bite Col,Bite Row,Cols,Rows\n"a, b",9,4,10,8\nsee #2,6,5,10.0,"8"\n'
                     ",12,4,13,6\n,9,5,13,6\n"):
            printed = self.chomp("verify", "--file", "-", stdin=text)
            self.assertIn("listed: 2; mismatches: 0", printed)

    def test_unreadable_tables(self):
        for text, cause in ((TRUE + "8\t10\tfour\t9\n", "line 6: bite_row"), ("", "no table"),
                            (HEADER, "no lines"), ("rows,cols,bite_row\n2,2,2\n", "bite_col"),
                            ("1,8,10,4,9\n", "--columns")):
            self.refused(2, cause, "verify", "--file", "-", stdin=text)

    def test_a_board_out_of_reach_is_unknown(self):
        self.assertEqual(self.findings("40 41 2 2\n90 90 2 2\n", code=3), ["unknown 40 41   1"])


if __name__ == "__main__":
    main()
