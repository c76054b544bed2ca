"""Builds the Python package's extension with CMake. docs/install.md lists what that needs."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class CMakeBuild(build_ext):
    def run(self) -> None:
        directory = Path(self.build_temp).resolve()
        subprocess.run(["cmake", "-S", str(ROOT), "-B", str(directory),
                        "-DCHOMP_BUILD_PROGRAMS=OFF", "-DCHOMP_BUILD_PYTHON=ON",
                        f"-DPython3_EXECUTABLE={sys.executable}"], check=True)
        subprocess.run(["cmake", "--build", str(directory), "--target", "chomp_python",
                        "--parallel", str(len(os.sched_getaffinity(0)))], check=True)
        target = Path(self.get_ext_fullpath("chomp._chomp"))  # type: ignore[no-untyped-call]
        target.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(directory / "python" / "chomp" / target.name), str(target))


setup(
    version=re.findall(r"project\(chomp VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("chomp._chomp", sources=[])],
    cmdclass={"build_ext": CMakeBuild},
)
