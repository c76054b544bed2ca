"""Answers that take more time than a query has by default."""

import shlex

from harness import ChompTest, main


class Time(ChompTest):
    def test_verify_takes_the_cheapest_method_and_reads_an_answer_in_part(self):
        answer = self.chomp("query", "100000,100000,14000", "--time", "1min")
        self.chomp("verify", "--file", "-", stdin=answer)
        in_part = self.chomp("query", "3,2", "40^39,39", code=3)
        self.assertIn("unknown", self.chomp("verify", "--file", "-", stdin=in_part, code=3))

    def test_the_advice_to_allow_time_is_enough(self):
        for text in ("3x14000", "?,900000,14000"):
            unknown = self.record("query", text, code=3)
            self.assertIn("--time", unknown["solve"])
            self.chomp("query", text, "--time", "1s", code=3)
            self.assertNotEqual(self.record(*shlex.split(unknown["solve"])[1:])["outcome"],
                                "unknown")
        self.refused(2, "not a time", "query", "3x3", "--time", "soon")

    def test_time_allows_a_sieve_in_memory(self):
        self.assertEqual(self.record("query", "100^3,3^40", "--time", "1min")["source"], "computed")
        self.assertFalse(self.db.exists())


if __name__ == "__main__":
    main()
