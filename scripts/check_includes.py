#!/usr/bin/env python3
"""Compiles each source file of a build by itself, to catch a missing #include.

A unity build cannot, since there a file also sees what the files before it include.

    scripts/check_includes.py CLANG BUILD_DIRECTORY
"""

import functools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Most of the time would go to these headers. A file gets the first group that it includes anyway,
# precompiled.
BASICS = ["algorithm", "functional", "string", "vector"]
API = [*BASICS, "filesystem", "map", "memory", "optional"]
GROUPS = [[*API, "chrono", "mutex", "tests/support/catch.hpp"], [*API, "fmt/format.h"], API,
          [*BASICS, "fmt/format.h"], ["fmt/format.h"], BASICS]


@functools.cache
def included_by(file: Path) -> frozenset[str]:
    """Also through the project's headers."""
    names = set(re.findall(r'(?m)^#include ["<](.*?)[">]', file.read_text()))
    headers = [folder / name for name in names for folder in (ROOT, ROOT / "include")]
    return frozenset(names).union(*(included_by(header) for header in headers
                                    if header.is_file() and header != file))


def sources_of(unit: Path) -> list[Path]:
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())]


def main() -> int:
    clang, build = sys.argv[1:]
    units = [unit for unit in json.loads(Path(build, "compile_commands.json").read_text())
             if not unit["file"].endswith(".cu")]
    # A precompiled header fits only one set of options, so all files get those of all.
    words = (shlex.split(unit["command"].replace("-isystem ", "-isystem")) for unit in units)
    options = sorted({word for line in words for word in line
                      if word.startswith(("-D", "-I", "-isystem", "-std", "-fopenmp"))})

    def run(*arguments: object) -> bool:
        command = [clang, "-w", "-fdelayed-template-parsing", *options, *map(str, arguments)]
        return subprocess.run(command, check=False).returncode == 0

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        def precompile(number: int) -> bool:
            header = Path(scratch, f"{number}.hpp")
            header.write_text("".join(f"#include <{name}>\n" for name in GROUPS[number]))
            return run("-fpch-instantiate-templates", header, "-o", f"{header}.pch")

        def check(source: Path) -> bool:
            fitting = [f"-include{scratch}/{number}.hpp" for number, group in enumerate(GROUPS)
                       if included_by(source).issuperset(group)]
            return run("-fsyntax-only", *fitting[:1], source)

        sources = {source for unit in units for source in sources_of(Path(unit["file"]))}
        passed = (all(pool.map(precompile, range(len(GROUPS))))
                  and all(list(pool.map(check, sorted(sources)))))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
