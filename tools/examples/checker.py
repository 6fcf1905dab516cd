"""A win checker with the usual fault, for trying `noughts verify` on."""

from __future__ import annotations

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def check_winner(board: list[str]) -> str:
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != "":
            return board[a]
    return ""


def check_winner_carelessly(board: list[str]) -> str:
    for a, b, c in LINES:
        if board[a] == board[b] == board[c]:
            return board[a]
    return ""
