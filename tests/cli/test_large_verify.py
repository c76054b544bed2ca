"""The default run of the catalogue."""

from harness import ChompTest, main


class DefaultRun(ChompTest):
    def test_every_default_claim_passes(self):
        runs = {r["claim"]: r["run"] for r in self.records("verify", "--list")}
        self.assertEqual(runs["10x42"], "default")
        self.assertEqual({r["claim"]: r["verdict"] for r in self.records("verify")},
                         {name: "pass" if run == "default" else "not run"
                          for name, run in runs.items()})


if __name__ == "__main__":
    main()
