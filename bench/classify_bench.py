"""Times one way of classifying a million boards, for python_bench.cc. Prints the seconds."""

from __future__ import annotations

import sys
import time
from typing import Any

import numpy

import noughts

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def status(cells: list[int]) -> int:
    for a, b, c in LINES:
        if cells[a] and cells[a] == cells[b] == cells[c]:
            return 1 if cells[a] == 1 else 2
    return 0 if 0 in cells else 4


def main(way: str) -> None:
    real = noughts.positions()
    picks = numpy.random.default_rng(1).integers(len(real["boards"]), size=1_000_000)
    boards = real["boards"][picks].astype("int8" if way == "loop" else way)
    lists = boards.reshape(-1, 9).tolist() if way == "loop" else []
    start = time.perf_counter()
    results: Any = list(map(status, lists)) if way == "loop" else noughts.classify(boards)
    seconds = time.perf_counter() - start
    if not numpy.array_equal(results, real["status"][picks]):
        raise SystemExit("the statuses are wrong")
    print(seconds)


if __name__ == "__main__":
    main(sys.argv[1])
