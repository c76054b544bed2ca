"""Uses every name of the Python module of release 1.0.0. It must pass with every later release."""

import tempfile
import unittest
from pathlib import Path

import chomp
from chomp import (Answer, Error, InputError, LimitError, StoreError, Summary, grundy,
                   grundy_table, grundy_values, p_positions, query, solve, table)


class Release(unittest.TestCase):
    def test_every_function_with_every_option(self):
        with tempfile.TemporaryDirectory() as directory:
            limits = {"threads": 2, "memory": "1G"}
            options = {"db": Path(directory), **limits}
            self.assertEqual(solve(board="6x13", **options),
                             Summary(rows=6, cols=13, positions=27131, p_positions=895,
                                     digest="e805294eb54145dd"))
            self.assertEqual(table(board=(8, 10), min_moves=2, **options),
                             {(8, 10): [(4, 9), (5, 6)]})
            self.assertEqual(query(position=[2, 2], **options),
                             Answer(position=(2, 2), outcome="N", winning_moves=[(2, 2)],
                                    source="store", remedy=None))
            self.assertEqual(list(p_positions(board="2x3", **options)), [(1,), (2, 1), (3, 2)])
            self.assertEqual(grundy(position="4,1,1", **limits), 3 ^ 2)
            self.assertEqual(grundy_values(positions=[(7,), "2,1"], **limits), [6, 0])
            self.assertEqual(grundy_table(board="1x2", threads=1, memory=1 << 30),
                             {(1, 1): 0, (1, 2): 1})
            self.assertRaises(LimitError, solve, "40x40", **options)

    def test_errors_and_version(self):
        self.assertRaises(InputError, query, [1, 2])
        self.assertRaises(StoreError, query, [2, 1], db=__file__)
        for kind in (InputError, LimitError, StoreError):
            self.assertTrue(issubclass(kind, Error))
        self.assertTrue(issubclass(InputError, ValueError))
        self.assertRegex(chomp.__version__, r"\A\d+\.\d+\.\d+\Z")


if __name__ == "__main__":
    unittest.main()
