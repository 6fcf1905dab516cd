"""Exhaustive analysis of tic-tac-toe and k in a row.

A game is a Game, or is given by `rows`, `cols` (default: as many as rows), `k` (default: the
shorter side, at most 5) and the other rules. Rows and columns count from 0. Bad input raises
ValueError or TypeError.
"""

from . import _core
from ._agents import evaluate, grade, label, match
from ._analyses import analyze, census, check, check_proof, perft, prove, solve
from ._arrays import Status, classify, lookup, positions
from ._classic import (TicTacToe, checkwin, gameState, show, testTTT, wincol1, wincol2, wincol3,
                       windia1, windia2, winrow1, winrow2, winrow3)
from ._engines import verify_engine
from ._errors import Error
from ._files import check_file, grade_file
from ._game import Game, Position
from ._solver import Solver, Table
from ._verify import Verification, verify

__version__: str = _core.version

__all__ = [
    "Error", "Game", "Position", "Solver", "Status", "Table", "TicTacToe", "Verification",
    "analyze", "census", "check", "check_file", "check_proof", "checkwin", "classify", "evaluate",
    "gameState", "grade", "grade_file", "label", "lookup", "match", "perft", "positions", "prove",
    "show", "solve", "testTTT", "verify", "verify_engine", "wincol1", "wincol2", "wincol3",
    "windia1", "windia2", "winrow1", "winrow2", "winrow3",
]
