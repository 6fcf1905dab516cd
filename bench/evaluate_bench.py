"""Prints the seconds that one way takes to find the exploitability of a policy."""

from __future__ import annotations

import resource
import sys
import time
from typing import Any

import numpy

import noughts

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
UNIFORM = 116101 / 120960


def against_best_response(board: list[int], mover: int, side: int) -> float:
    """The score of the uniform policy on that side, by a walk of the game's tree."""
    if any(board[a] == board[b] == board[c] == -mover for a, b, c in LINES):
        return -mover * side
    scores = []
    for cell in [cell for cell in range(9) if board[cell] == 0]:
        board[cell] = mover
        scores.append(against_best_response(board, -mover, side))
        board[cell] = 0
    return 0 if not scores else sum(scores) / len(scores) if mover == side else min(scores)


def time_tic_tac_toe(way: str) -> float:
    start = time.perf_counter()
    if way == "recursion":
        found = -sum(against_best_response([0] * 9, 1, side) for side in (1, -1)) / 2
    else:
        found = noughts.evaluate(lambda boards: numpy.ones((len(boards), 9)),
                                 answers="probabilities", batch=True)["exploitability"]
    seconds = time.perf_counter() - start
    if abs(found - UNIFORM) > 1e-9:
        raise SystemExit("the exploitability is wrong")
    return seconds


def time_network(way: str) -> float:
    """On 4x4: the time of the network itself, or all the rest."""
    random = numpy.random.default_rng(1)
    first, second = random.normal(size=(16, 64)) / 4, random.normal(size=(64, 16)) / 8
    inside = 0.0

    def policy(boards: Any) -> Any:
        nonlocal inside
        start = time.perf_counter()
        weights = numpy.exp(numpy.maximum(boards.reshape(-1, 16) @ first, 0) @ second)
        inside += time.perf_counter() - start
        return weights

    start = time.perf_counter()
    result = noughts.Solver(4, 4, 4).evaluate(policy, layout="relative", answers="probabilities",
                                              batch=True)
    seconds = time.perf_counter() - start
    if result["x"]["positions"] + result["o"]["positions"] != 9_062_619:
        raise SystemExit("it has not asked about every position")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"evaluate on 4x4: {megabytes} MB", file=sys.stderr)
    return inside if way == "network" else seconds - inside


if __name__ == "__main__":
    print((time_network if sys.argv[1] in ("network", "own") else time_tic_tac_toe)(sys.argv[1]))
