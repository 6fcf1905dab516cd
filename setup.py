"""Builds the extension module and the command with CMake. pyproject.toml has the rest."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Command, Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent
NEEDS = ("Noughts needs CMake, a C++20 compiler and some libraries. On Debian or Ubuntu: apt-get "
         "install g++ cmake pkg-config libabsl-dev libhwy-dev libzstd-dev libcli11-dev "
         "libbenchmark-dev libcpp-httplib-dev libicu-dev nlohmann-json3-dev python3-dev "
         "pybind11-dev")


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        off = [f"-DNOUGHTS_{part}=OFF" for part in ("TESTS", "BENCHMARKS", "MPI")]
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(os.cpu_count() or 1, 8))
        try:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), "-DNOUGHTS_PYTHON=ON",
                            f"-DPython_EXECUTABLE={sys.executable}", *off], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(f"{error}\n{NEEDS}") from None
        subprocess.run(["cmake", "--build", str(folder), "--parallel", jobs, "--target", "noughts",
                        "noughts_python"], check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "python" / "noughts" / target.name, target)


class CopyCommand(Command):  # type: ignore[misc]
    """Stands in for build_scripts, so that `noughts` is the program itself and starts at once."""

    user_options: list[str] = []

    def initialize_options(self) -> None:
        self.build_dir = ""
        self.executable = ""
        self.force = False

    def finalize_options(self) -> None:
        self.build_dir = self.get_finalized_command("build").build_scripts

    def get_source_files(self) -> list[str]:
        return []

    def run(self) -> None:
        self.run_command("build_ext")
        self.mkpath(self.build_dir)
        shutil.copy(Path(self.get_finalized_command("build_ext").build_temp, "noughts"),
                    self.build_dir)


setup(
    version=re.findall(r"\d+\.\d+\.\d+", (ROOT / "lib/noughts/base/version.h").read_text())[0],
    ext_modules=[Extension("noughts._core", [])],
    scripts=["noughts"],
    cmdclass={"build_ext": BuildWithCMake, "build_scripts": CopyCommand},
    # build/ is CMake's.
    options={"build": {"build_base": "build-python"}},
)
