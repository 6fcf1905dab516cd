import json
import shutil
from pathlib import Path

import pytest

PROGRAM = """#include <iostream>
#include "noughts/noughts.h"
#include "noughts/testing/matchers.h"
int main() {
  const auto checker = [](const noughts::Board& board) { return noughts::Classify(board); };
  std::cout << noughts::TakeCensus(noughts::Game())->totals.positions.total() << " "
            << noughts::ObeysTheRules().MatchAndExplain(checker, nullptr);
}
"""
BENCHMARKS = """#include "noughts/testing/benchmark.h"
#include "wrapped_engine.h"
noughts::test::WrappedEngine<false> Right() { return {}; }
noughts::test::WrappedEngine<true> Wrong() { return {}; }
NOUGHTS_BENCHMARK_ENGINE(Right);
NOUGHTS_BENCHMARK_ENGINE(Wrong);
"""
PROJECT = """find_package(noughts REQUIRED)
add_executable(mine main.cc)
target_link_libraries(mine noughts::noughts noughts::testing)
find_package(benchmark REQUIRED)
add_executable(timed timed.cc)
target_link_libraries(timed noughts::testing benchmark::benchmark_main)
"""


def test_an_installation_can_be_moved_and_linked(shell, build, tmp_path):
    shell(f"cmake --install '{build}' --prefix first && mv first moved")
    assert "5,478 positions" in shell("moved/bin/noughts census").stdout
    assert not (tmp_path / "moved/include/noughts/sweep").exists()
    (tmp_path / "main.cc").write_text(PROGRAM)
    shutil.copy(Path(__file__).parents[1] / "support/wrapped_engine.h", tmp_path)
    (tmp_path / "timed.cc").write_text(BENCHMARKS)
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    shell("cmake -Wno-dev -B out -DCMAKE_PREFIX_PATH=$PWD/moved && cmake --build out -j 2")
    assert shell("out/mine").stdout == "5478 1"

    timed = shell("out/timed --benchmark_format=json --benchmark_min_time=0.001").stdout
    runs = {run["name"]: run for run in json.loads(timed)["benchmarks"]}
    assert runs["Right/3x3/yours"]["items_per_second"] > 0
    assert runs["Right/3x3/noughts"]["items_per_second"] > 0
    assert "legal moves after the game is over" in runs["Wrong/3x3/yours"]["error_message"]


def test_the_man_page_and_completion_know_the_options(shell, build, tmp_path):
    shell(f"cmake --install '{build}' --prefix .")
    manual = (tmp_path / "share/man/man1/noughts.1").read_text()
    assert ".SS noughts report\n" in manual and r"\-\-misere" in manual

    def complete(line):
        return shell("source share/bash-completion/completions/noughts\n"
                     f"COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n"
                     "_noughts || true; echo ${COMPREPLY[@]}").stdout.split()

    assert complete("noughts ce") == ["census"]
    assert complete("noughts census --me") == ["--method", "--memory"]
    assert complete("noughts verify --format j") == ["json", "junit"]


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")
def test_the_deb_holds_a_working_command(shell, build):
    shell(f"cpack --config '{build}/CPackConfig.cmake' -B $PWD && dpkg-deb -x noughts_*.deb root")
    assert "it is a draw" in shell("root/usr/bin/noughts solve").stdout
    depends = shell("dpkg-deb -f noughts_*.deb Depends").stdout
    assert "libabsl" in depends and "mpi" not in depends
