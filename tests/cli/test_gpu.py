"""--device and --no-store: with no card, and with the emulator for a card."""

import os
import signal
import unittest

from harness import ChompTest, bites, main

# DomTheDeveloper/ProofPlaygrond counts 895 P-positions on 6x13.
COUNT_6X13 = 895


class WithoutCard(ChompTest):
    def setUp(self):
        super().setUp()
        self.env["CUDA_VISIBLE_DEVICES"] = ""

    def test_asking_for_a_gpu_is_refused_and_writes_nothing(self):
        for command in ("solve 8x10", "table 8x10", "count 8x10", "export 8x10", "verify", "check",
                        "plot atlas 8x10", "plot openings 8x10", "solve 8x10 --dry-run",
                        "solve 8x10 --no-store"):
            self.refused(3, "GPU 0 cannot be used: ", *command.split(), "--device", "gpu")
        self.refused(3, "GPU 2 cannot be used: ", "solve", "8x10", "--device", "GPU:2")
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_auto_takes_the_cpu_and_says_so(self):
        self.assertEqual(self.record("solve", "6x13", "--device", "auto")["p_positions"],
                         COUNT_6X13)
        self.assertIn("solving on the CPU", self.stderr)
        self.assertNotIn("device", self.record("solve", "20x20", "--dry-run"))
        self.assertEqual(self.stderr, "")

    def test_bad_devices(self):
        for name in ("tpu", "gpu:", "gpu:-1", "gpu:1x", "cpu:0", "gpu:99999999999"):
            self.refused(2, "auto, cpu, gpu", "solve", "3x3", "--device", name)
        self.refused(2, "not a size", "solve", "3x3", "--device-memory", "lots")

    def test_no_store_neither_reads_nor_writes(self):
        self.assertEqual(self.record("solve", "6x13", "--no-store")["p_positions"], COUNT_6X13)
        self.assertEqual(list(self.dir.iterdir()), [])
        self.db.write_text("not a store")
        self.assertEqual(bites(self.record("table", "8x10", "--min-moves", 2, "--no-store")),
                         [(4, 9), (5, 6)])
        estimate = self.record("solve", "18x18", "--no-store", "--dry-run")
        self.assertEqual(estimate["estimated_disk_bytes"], 0)
        self.refused(3, "of memory", "solve", "23x23", "--no-store", "--memory", "1G")


class Emulated(ChompTest):
    program = os.environ["CHOMP_EMULATED"]

    def summary(self, *words):
        record = self.record("solve", *words)
        return record["p_positions"], record["digest"]

    def test_every_answer_is_the_same_on_both_devices(self):
        for box in ("1x1", "1x9", "2x2", "9x9", "10x8", "3x40"):
            summary = self.summary(box, "--db", f"cpu-{box}")
            for number, options in enumerate((["--no-store"], ["--device", "gpu"],
                                              ["--device", "gpu", "--no-store"])):
                options = [*options, "--db", f"{number}-{box}"]
                self.assertEqual(self.summary(box, *options), summary)
                for command in ("table", "count"):
                    self.assertEqual(self.tsv(command, box, *options),
                                     self.tsv(command, box, "--db", f"cpu-{box}"))
                self.assertEqual((self.dir / options[-1]).exists(), "--no-store" not in options)
        self.chomp("check", "--full", "--db", "1-9x9")
        self.chomp("check", "--transposed", "8x10", "--db", "cpu-10x8", "--device", "gpu")
        self.assertIn("solving on GPU 0", self.stderr)

    def test_the_devices_take_turns_and_the_card_spills(self):
        for box, device in (("6x8", "gpu"), ("6x10", "cpu"), ("6x13", "gpu")):
            count, _ = self.summary(box, "--device", device, "--device-memory", "60K")
        self.assertEqual(count, COUNT_6X13)
        self.chomp("check", "--full")

    def test_a_failure_keeps_the_finished_tiles(self):
        self.env["EMULATED_CARD_FAILS_AFTER"] = "400"
        self.refused(3, "GPU 0 (emulated) failed", "solve", "8x12", "--device", "gpu",
                     "--device-memory", "100K", "--quiet")
        self.assertTrue(0 < self.record("info")["boxes"][0]["solved_share"] < 1)
        self.chomp("solve", "8x12", "--device", "cpu")
        self.chomp("check", "--full")

    def test_progress_and_an_interrupt(self):
        solve = self.start("solve", "12x16", "--device", "gpu", "--device-memory", "4M")
        self.assertIn("solving on GPU 0", solve.stderr.readline())
        self.assertRegex(solve.stderr.readline(), r"solving +\d+%.* positions/s\n")
        solve.send_signal(signal.SIGINT)
        solve.communicate()
        self.assertIn(solve.returncode, (130, -signal.SIGINT))
        self.assertTrue(0 < self.record("info")["boxes"][0]["solved_share"] < 1)
        self.chomp("check", "--full")

    def test_estimates_and_refusals(self):
        def estimate(*options):
            return self.record("solve", "10x42", "--dry-run", "--device", "gpu", *options)

        ample, small = estimate("--no-store"), estimate("--no-store", "--device-memory", "64M")
        self.assertEqual(ample["device"], "GPU 0 (emulated)")
        # The lists of 107,342,199 P-positions take at least nine bits each.
        self.assertGreater(ample["estimated_device_memory_bytes"], 120e6)
        self.assertLessEqual(small["estimated_device_memory_bytes"], 1.01 * 2**26)
        self.assertGreater(small["estimated_seconds"], ample["estimated_seconds"])
        for cause, *words in (("only 1000 B may be used there", "10x42", "--device-memory", "1000"),
                              ("the memory allowed", "26x26", "--no-store", "--memory", "2G"),
                              ("63 bits", "32x4000"),
                              ("at most 32 rows and 4096 columns", "2x5000")):
            self.refused(3, cause, "solve", *words, "--device", "gpu")
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_auto_takes_a_tested_card_only_where_it_pays(self):
        def on_gpu(box, *options):
            record = self.record("solve", box, "--dry-run", "--threads", 2, "--device", "auto",
                                 *options)
            return "device" in record

        self.assertFalse(on_gpu("20x20"))
        self.assertIn("only on an emulator", self.stderr)
        self.env["EMULATED_CARD_IS_TESTED"] = "1"
        self.assertTrue(on_gpu("20x20"))
        self.assertIn("solving on GPU 0", self.stderr)
        for box in ("8x10", "12x14", "3x2000", "4x1000", "2x100000"):
            self.assertFalse(on_gpu(box), box)
        self.assertFalse(on_gpu("20x20", "--device-memory", "1K"))
        self.assertIn("does not fit GPU 0", self.stderr)


@unittest.skipUnless("CHOMP_ON_MOCK_CUDA" in os.environ, "the build has no CUDA")
class MockCuda(ChompTest):
    program = os.environ.get("CHOMP_ON_MOCK_CUDA")

    def test_a_solve_that_spills(self):
        self.env["MOCK_CUDA_CARDS"] = "2"
        for options in ([], ["--no-store"]):
            board = self.record("table", "8x12", "--min-moves", 2, "--device", "gpu:1",
                                "--device-memory", "100K", *options)
            self.assertEqual(bites(board), [(4, 9), (5, 6)])
            self.assertIn("GPU 1 (mock), with code that has run only on an emulator", self.stderr)
        self.chomp("check", "--full")

    def test_a_card_with_less_room_than_it_said(self):
        words = ["solve", "8x12", "--no-store"]
        expected = self.record(*words)["digest"]
        self.env["MOCK_CUDA_ROOM"] = "90000"
        on_gpu = [*words, "--device", "gpu", "--device-memory", "110K"]
        self.assertEqual(self.record(*on_gpu)["digest"], expected)
        self.env["MOCK_CUDA_ROOM"] = "1000"
        self.refused(3, "outgrown", *on_gpu, "--quiet")

    def test_each_cause_is_named(self):
        for name, value, device, cause in (("DRIVER", 0, "gpu", "no NVIDIA driver"),
                                           ("DRIVER", 10020, "gpu", "too old: it has CUDA 10.2"),
                                           ("FORKED", 1, "gpu", '"spawn"'),
                                           ("CARDS", 0, "gpu", "no CUDA-capable device"),
                                           ("CARDS", 2, "gpu:2", "only 2")):
            self.env["MOCK_CUDA_" + name] = str(value)
            self.refused(3, cause, "solve", "8x10", "--device", device)
            self.assertRegex(self.stderr, r"GPU \d cannot be used")
            del self.env["MOCK_CUDA_" + name]
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_no_failed_call_goes_unnoticed(self):
        words = ["table", "2x3", "--no-store", "--device", "gpu", "--quiet"]
        self.env["MOCK_CUDA_FAILING_CALL"] = "0"
        expected = self.chomp(*words)
        codes = []
        for call in range(1, 120):
            self.env["MOCK_CUDA_FAILING_CALL"] = str(call)
            printed = self.chomp(*words, code=(0, 3))
            codes.append(self.code)
            self.assertEqual(printed, "" if self.code else expected)
        # It fails at each call that it makes, and then there are no more.
        self.assertEqual(codes, sorted(codes, reverse=True))
        self.assertTrue(40 < codes.count(3) < len(codes))


if __name__ == "__main__":
    main()
