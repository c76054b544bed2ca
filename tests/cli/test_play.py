import random
import re

from harness import ChompTest, main


class Play(ChompTest):
    def play(self, *words, lines=()):
        return self.chomp("play", *words, stdin="".join(f"{line}\n" for line in lines))

    def test_the_engine_wins_every_game_that_it_starts(self):
        rng = random.Random(1)
        for _ in range(10):
            # Most of these are illegal by the time that they are typed, and are asked again.
            tries = [f"{rng.randint(1, 4)} {rng.randint(1, 7)}" for _ in range(40)]
            out = self.play("4x7", "--first", "engine", lines=tries + ["1 2", "2 1"])
            self.assertIn("The engine bites (3,4).", out)
            self.assertTrue(out.endswith("You must bite the poison. The engine wins.\n"), out)
        self.assertFalse(self.db.exists())

    def test_following_the_hints_wins(self):
        for words in (["8x10"], ["takeaway", "32", "--min", "2", "--max", "5"], ["divisors", 360]):
            lines = []
            while "You win!" not in (out := self.play(*words, lines=lines + ["hint"])):
                lines.append(re.search(r"To win, \w+ (\S+?)[ .]", out)[1])

    def test_hints_list_all_winning_moves(self):
        self.assertIn("To win, bite (4,9) or (5,6).", self.play("8x10", lines=["HINT"]))
        self.assertIn("No move wins", self.play("3,2", lines=["hint"]))
        self.assertIn("To win, take 3.", self.play("takeaway", 20, lines=["hint"]))

    def test_a_mistyped_move_is_asked_again(self):
        causes = {"x": "'x'", "1 1": "poison", "9 9": "no cell (9,9)", "2": "two numbers",
                  "0 2": "no cell", "9" * 30 + " 1": "too large", "\x1b[2J": "Type a row"}
        for line, cause in causes.items():
            out = self.play("2x3", lines=[line, "", "(2, 3)\r"])
            self.assertIn(cause, out)
            self.assertNotIn("\x1b", out)
            self.assertEqual(re.findall(r"You bite (\S+)\.", out), ["(2,3)"])
        out = self.play("divisors", 12, lines=[5, 1, 4, 12])
        for cause in ("not a divisor", "names 1 loses", "multiple of 4"):
            self.assertIn(cause, out)
        self.assertIn("last token", self.play("takeaway", 3, lines=[3]))
        self.assertIn("from 1 to 3", self.play("takeaway", 9, lines=[4]))

    def test_undo_takes_back_the_move_and_the_reply(self):
        out = self.play("4x7", lines=["undo", "2 2", "undo", "hint"])
        self.assertIn("nothing to undo", out)
        self.assertIn("To win, bite (3,4).", out)

    def test_go_hands_over_the_move(self):
        self.assertIn("The engine bites (2,2).", self.play("5x5", lines=["go"]))

    def test_quitting_and_the_end_of_input(self):
        self.assertTrue(self.play("4x7").endswith("Your move> \n"))
        self.assertNotIn("You bite", self.play("4x7", lines=["quit", "2 2"]))
        self.assertEqual(self.stderr, "")

    def test_a_game_that_is_over_at_the_start(self):
        self.assertIn("The engine wins", self.play("1x1"))
        self.assertIn("You win", self.play("divisors", 1, "--first", "engine"))

    def test_a_game_that_could_not_be_played_perfectly_is_refused(self):
        self.refused(3, "chomp solve 25x26", "play", "25x26")
        self.refused(3, "chomp solve 25x25", "play", "25x25")
        self.refused(2, "--first", "play", "--first", "engine", "takeaway", 5)
        self.assertIn("bites (2,2)", self.play("25x25", "--first", "engine"))


if __name__ == "__main__":
    main()
