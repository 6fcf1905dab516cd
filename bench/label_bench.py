"""Times one way of labelling a million 4x4 observations, for python_bench.cc. Prints the seconds.

Each way gives the mover's value, the moves that keep it, and the distance, and starts from nothing.
"""

from __future__ import annotations

import functools
import sys
import time
from typing import Any

import numpy

import noughts

LINES = [0xF << 4 * i for i in range(4)] + [0x1111 << i for i in range(4)] + [0x8421, 0x1248]
CELLS = [1 << cell for cell in range(16)]


@functools.lru_cache(maxsize=None)
def score(own: int, other: int) -> int:
    """For the mover: 0 for a draw, and for a win 1 more than the cells left empty."""
    empty = [cell for cell in CELLS if not (own | other) & cell]
    if any(other & line == line for line in LINES):
        return -len(empty) - 1
    return max((-score(other, own | cell) for cell in empty), default=0)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def label(own: int, other: int) -> tuple[int, list[bool], int]:
    best = score(own, other)
    mask = [not (own | other) & cell and sign(-score(other, own | cell)) == sign(best)
            for cell in CELLS]
    return sign(best), mask, 16 - bin(own | other).count("1") - max(abs(best) - 1, 0)


def main(way: str) -> None:
    data = noughts.positions(4, status=noughts.Status.IN_PROGRESS, sample=1_000_000,
                             layout="pettingzoo")
    observations = data["observations"]
    pairs = (observations.reshape(-1, 16, 2).transpose(0, 2, 1) @ numpy.array(CELLS)).tolist()
    start = time.perf_counter()
    plies: Any = ([label(own, other)[2] for own, other in pairs] if way == "minimax"
                  else noughts.label(observations, layout="pettingzoo")["plies_to_end"])
    seconds = time.perf_counter() - start
    if not numpy.array_equal(plies, data["plies_to_end"]):
        raise SystemExit("the distances are wrong")
    print(seconds)


if __name__ == "__main__":
    main(sys.argv[1])
