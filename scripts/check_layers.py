#!/usr/bin/env python3
"""Checks that each #include "..." names a file of the repository that its folder may depend on.

    scripts/check_layers.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder may include itself and those before it. docs/architecture.md draws the same order.
LAYERS = """include solver/reference solver/core solver/cost solver/machine solver/table solver/view
solver/dense solver/sieve solver/sieve/cpu solver/sieve/gpu solver/grundy solver/three_rows
solver/arms solver/cells solver/cluster storage prover io library apps/shell apps/explorer apps/cli
apps/python apps/mpi bench tests""".split()

# Folders that fewer may include than the order allows.
ONLY_FOR = {
    "solver/cluster": ["library", "tests"],
    "solver/sieve/cpu": ["solver/cluster", "library", "bench", "tests"],
    "solver/sieve/gpu": ["library", "tests"],
    # What it checks shares no code with it.
    "solver/reference": ["library", "tests"],
    "prover": ["library", "tests"],
}
# The programs and the text know only the public types. The shell sets the limits of the process.
OUTSIDE = ("io", "apps/")
INSIDE = ("solver/", "storage", "library")


def layer_of(path: str) -> str | None:
    around = sorted(layer for layer in LAYERS if path.startswith(layer + "/"))
    return around[-1] if around else None


def may_include(user: str, used: str) -> bool:
    if user == used:
        return True
    if user.startswith(OUTSIDE) and used.startswith(INSIDE):
        return (user, used) == ("apps/shell", "solver/machine")
    return LAYERS.index(used) < LAYERS.index(user) and user in ONLY_FOR.get(used, [user])


def faults_in(root: Path) -> Iterator[str]:
    for folder in sorted({layer.split("/")[0] for layer in LAYERS}):
        for file in sorted([*(root / folder).rglob("*.[ch]pp"), *(root / folder).rglob("*.cu")]):
            name = file.relative_to(root).as_posix()
            user = layer_of(name)
            if user is None:
                yield f"{name}: its folder is not among the layers"
                continue
            for header in re.findall(r'(?m)^#\s*include "(.*)"', file.read_text()):
                path = "include/" + header if header.startswith("chomp/") else header
                if user == "prover":  # It stands alone, and so sees only its own folder.
                    path = "prover/" + header
                used = layer_of(path)
                if used is None or ".." in path or not (root / path).is_file():
                    yield f"{name}: {header} is not a path in the repository"
                elif not may_include(user, used):
                    yield f"{name}: {user} may not include {header}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    faults = list(faults_in(root))
    print("\n".join(faults) or "layers: no findings")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
