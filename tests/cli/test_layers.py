"""The order of the folders, and the script that guards it."""

import re
import subprocess
import sys
from pathlib import Path

from harness import CHOMP, ROOT, ChompTest, main


class Layers(ChompTest):
    def check(self, root):
        result = subprocess.run([sys.executable, ROOT / "scripts/check_layers.py", root],
                                capture_output=True, text=True)
        return result.returncode, result.stdout

    def test_the_repository_keeps_the_order(self):
        self.assertEqual(self.check(ROOT), (0, "layers: no findings\n"))

    def test_a_wrong_dependency_is_named(self):
        wrong = {"storage/a.hpp": "library/a.hpp", "apps/cli/a.hpp": "library/a.hpp",
                 "io/write/a.hpp": "storage/a.hpp", "solver/cluster/a.hpp": "solver/none.hpp"}
        for name, header in {**wrong, "library/a.hpp": "storage/a.hpp"}.items():
            (self.dir / name).parent.mkdir(parents=True)
            (self.dir / name).write_text(f'#include "{header}"\n')
        code, printed = self.check(self.dir)
        self.assertEqual((code, {line.split(":")[0] for line in printed.splitlines()}),
                         (1, set(wrong)))

    def test_the_library_exports_only_its_api(self):
        library = Path(CHOMP).with_name("libchomp.so")
        symbols = subprocess.run(["nm", "-DC", "--defined-only", library],
                                 capture_output=True, text=True, check=True).stdout
        functions = set(re.findall(r"(?m) [TW] (.*)", symbols))
        self.assertIn("chomp::Solver::info() const", functions)
        self.assertLessEqual(len(functions), 200)
        self.assertNotRegex(symbols, "Workspace|storage::|io::|rocksdb|uv_")

    def test_the_plain_program_has_no_cluster_code(self):
        with open(CHOMP, "rb") as file:
            program = file.read()
        self.assertTrue(b"N5chomp7storage" in program)
        self.assertFalse(b"N5chomp7cluster" in program)


if __name__ == "__main__":
    main()
