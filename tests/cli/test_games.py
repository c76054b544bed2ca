"""grundy, three-rows and the related games, in every format."""

import shlex
import signal
import sys
import time
from pathlib import Path

from harness import CHOMP, ChompTest, main


class Commands(ChompTest):
    def test_grundy(self):
        answers = self.records("grundy", "1", "2,3", "5x5", "30x30", code=2)
        self.assertEqual([answer.get("grundy") for answer in answers], [0, None, 6, None])
        self.assertEqual(self.tsv("grundy", "--table", "3x3")[::9],
                         [["rows", "cols", "grundy"], ["3", "3", "5"]])
        self.assertEqual(self.chomp("grundy", "--table", "4x4", "--squares", "--format", "bfile"),
                         "1 0\n2 2\n3 5\n4 6\n")  # OEIS A225366
        self.refused(3, "limit", "grundy", "--table", "20x20")

    def test_three_rows(self):
        rows = self.tsv("three-rows", "--up-to", "402")
        self.assertEqual(rows[0][:2], ["third_row", "period"])
        self.assertEqual([row[:2] for row in rows[1:] if int(row[1]) > 1],  # Nivasch
                         [["120", "2"], ["400", "2"], ["402", "4"]])
        self.assertEqual(self.records("three-rows", "--up-to", "1"), [  # (q+1,q) and (2,2,1)
            {"third_row": 0, "period": 1, "start": 0, "end": None, "excesses": [1]},
            {"third_row": 1, "period": 0, "start": None, "end": 2, "excesses": []}])
        self.assertEqual(self.tsv("three-rows", "--openings", "40")[1:],
                         [row for row in self.tsv("table", "3x40") if row[0] == "3"])
        self.assertEqual(
            self.chomp("three-rows", "--sequence", "A029901", "--up-to", 2, "--format", "bfile"),
            "0 2\n1 5\n2 7\n")
        self.refused(3, "limit", "three-rows", "--up-to", "2000000")

    def test_divisors_and_cuboids(self):
        # The openings (4,9) and (5,6) of 8x10.
        self.assertEqual(self.record("divisors", "2^7*3^9")["winning_moves"],
                         [str(2**4 * 3**5), str(2**3 * 3**8)])
        self.assertEqual(self.tsv("divisors", "144", "--named", "72")[1], ["144", "72", "P", ""])
        self.assertIn("name 72", self.chomp("divisors", "144"))
        self.assertEqual(self.record("cuboid", "3x3x3")["winning_moves"], [[2, 2, 2]])
        self.assertEqual(self.tsv("cuboid", "8x1x10")[1][2], "(4,1,9) (5,1,6)")
        self.refused(3, "limit", "cuboid", "6x6x6")

    def test_takeaway(self):
        self.assertEqual(self.record("takeaway", "20")["winning_takes"], [{"from": "3", "to": "3"}])
        self.assertEqual(self.tsv("takeaway", "3", "--min", "5", "--max", "9")[1][3], "P")
        self.assertIn("take 3 to 5", self.chomp("takeaway", "6", "--min", "3", "--max", "7"))
        self.refused(2, "whole number", "takeaway", 2**64)

    def test_round(self):
        self.assertEqual(self.record("doble", "round", 8, "010", 20, 10**40),
                         {"winning_number": "10", "winners": [2]})
        self.refused(2, "positive", "doble", "round", 3, 0)


def python(code):
    return shlex.join([sys.executable, "-S", "-u", "-c", code])


def constant(number):
    return python(f"print({number})\nwhile input() != 'fin': print({number})")


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


class Tournament(ChompTest):
    def words(self, rounds, *players):
        return ["doble", "tournament", "--rounds", rounds, "--log", "log",
                *(word for player in players for word in ("--player", player))]

    def test_the_protocol(self):
        witness = python("log = open('heard', 'w')\n"
                         "for n in (5, 20, 7): print(n); print(input(), file=log, flush=True)")
        standings = self.records(*self.words(3, constant(7), witness))
        self.assertEqual([(s["seat"], s["points"], s["status"]) for s in standings],
                         [(1, 3, "finished"), (2, 1, "finished")])
        self.assertEqual((self.dir / "heard").read_text(), "7 5\n7 20\nfin\n")
        self.assertEqual((self.dir / "log").read_text().splitlines()[-1], "3\t7 7\t7\t1 2")

    def test_misbehaving_programs_are_disqualified_and_the_others_go_on(self):
        faults = {"sleep 60": "within", "yes 5": "more than one line", "cat /dev/zero": "limit",
                  "false": "status 1", "echo -3": "not a positive", "./absent": "started",
                  "echo $(id)": "'$(id)'",
                  python("import os; print(1); input(); os.abort()"): "round 2: was killed"}
        standings = self.records(*self.words(3, constant(3), *faults), "--timeout-ms", 3000)
        self.assertEqual((standings[0]["seat"], standings[0]["points"]), (1, 2))
        for standing in standings[1:]:
            self.assertIn(faults[standing["command"]], standing["reason"])
        self.assertIn("\n3\t3" + " 0" * len(faults) + "\t", (self.dir / "log").read_text())

    def test_no_process_is_left_behind_even_on_a_signal(self):
        escaper = python("import subprocess as s, time\n"
                         "p = s.Popen(['sleep', '60'], start_new_session=True)\n"
                         "print(p.pid, file=open('pid', 'w'), flush=True); time.sleep(60)")
        process = self.start(*self.words(3, constant(1), escaper), "--timeout-ms", 60000)
        while not ((self.dir / "pid").exists() and (self.dir / "pid").read_text()):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        pid = int((self.dir / "pid").read_text())
        self.assertTrue(is_running(pid))
        process.terminate()
        self.assertEqual(process.wait(), 128 + signal.SIGTERM)
        self.assertFalse(is_running(pid))

    def test_bots_finish_and_repeat_themselves(self):
        bots = [shlex.join([CHOMP, "doble", "bot", name, "--seed", "5"])
                for name in ("random", "low", "climb", "undercut")]
        logs = []
        for _ in range(2):
            self.assertEqual({s["status"] for s in self.records(*self.words(50, *bots))},
                             {"finished"})
            logs.append((self.dir / "log").read_text())
        self.assertEqual(logs[0], logs[1])


if __name__ == "__main__":
    main()
