import enum
import functools

import numpy
import pytest

import noughts

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board, empty=" ", lines=LINES):
    return next((board[a] for a, b, c in lines if board[a] == board[b] == board[c] != empty), None)


def careless(board):
    return next((board[a] for a, b, c in LINES if board[a] == board[b] == board[c]), None)


def has_won(grid, player):
    return any(all(grid[cell // 3][cell % 3] == player for cell in line) for line in LINES)


def by_sums(board):
    sums = [*board.sum(0), *board.sum(1), board.trace(), numpy.fliplr(board).trace()]
    return 1 if 3 in sums else -1 if -3 in sums else 0


def announce(board):
    if winner(board):
        print(winner(board), "wins!")


def board(cells):
    return winner(cells)


@pytest.mark.parametrize("function", [
    winner, has_won, by_sums, announce, board, noughts.gameState, lambda b: winner(b, "-"),
    functools.partial(winner, empty=None)])
def test_right_checkers_pass(function, capsys):
    result = noughts.verify(function)
    assert result, str(result)
    assert (result["boards"], result["exhaustive"]) == (5478, True)
    assert capsys.readouterr().out == ""


def test_the_classic_fault_is_found():
    result = noughts.verify(careless)
    assert not result
    assert result["disagreements"] == 18
    assert result["findings"][0]["board"] in repr(result)
    assert "careless(" in str(result)


def test_options():
    assert noughts.verify(winner, domain="all")["boards"] == 3**9
    assert not noughts.verify(winner, draws=True)
    assert noughts.verify(lambda grid: noughts.gameState(grid, 3), 2, 4, 3)
    assert not noughts.verify(functools.partial(winner, lines=LINES[:-1]))

    marks = enum.Enum("Marks", "CROSS NOUGHT FREE")
    assert noughts.verify(lambda b: winner(b, marks.FREE), board_as="flat", symbols=list(marks))


def test_what_is_no_checker_is_refused():
    with pytest.raises(TypeError):
        noughts.verify("winner")
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        noughts.verify(lambda board: 1 / 0)
