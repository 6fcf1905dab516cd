import copy

import pytest

import noughts


def grid(text):
    return [[cell.strip(".") for cell in row] for row in text.split("/")]


def test_the_referee_plays_a_game():
    game = noughts.TicTacToe()
    moves = [("X", 0, 0), ("O", 1, 0), ("X", 0, 1), ("O", 1, 1), ("X", 0, 2), ("O", 2, 2)]
    assert [game.move(*move) for move in moves] == ["ok"] * 4 + ["X wins", "invalid"]
    assert (game.board(), game.current_player(), game.status()) == (
        grid("XXX/OO./..."), "O", "X wins")


@pytest.mark.parametrize("move", [("O", 0, 0), ("X", 3, 0), ("X", -1, 0), ("Z", 0, 0),
                                  (None, 0, 0), ("X", 2**32, 0), ("X", 0, -2**70)])
def test_an_invalid_move_changes_nothing(move):
    game = noughts.TicTacToe()
    assert game.move(*move) == "invalid"
    assert (game.board(), game.current_player()) == (grid(".../.../..."), "X")


def test_boards_and_copies_are_independent():
    game = noughts.TicTacToe(4, 5, 3)
    game.board()[0][0] = "X"
    assert copy.deepcopy(game).move("X", 3, 4) == "ok"
    assert game.board() == [[""] * 5] * 4


def test_game_state(capsys):
    boards = ["XO./XO./X.O", "O.X/XO./X.O", "OXO/XXO/XOX", "XO./XO./.XO", "OO./.../XXX"]
    assert [noughts.gameState(grid(board)) for board in boards] == ["X", "O", "D", "", "X"]
    noughts.testTTT()
    assert capsys.readouterr().out == "X wins\nO wins\nDraw\nNO Win, No Draw\n"


@pytest.mark.parametrize("board", ["XXXXOOXOO", list("XXXXOOXOO"), grid("XXX/XOO/XOO")])
def test_checkwin_prints_every_line(board, capsys):
    noughts.show(board)
    noughts.checkwin(board)
    assert capsys.readouterr().out == "XXX\nXOO\nXOO\nX won by row 1\nX won by column 1\n"


def test_each_line_has_its_test():
    lines = {"row1": "012", "row2": "345", "row3": "678", "col1": "036", "col2": "147",
             "col3": "258", "dia1": "048", "dia2": "246"}
    for name, cells in lines.items():
        board = "".join("O" if str(cell) in cells else "." for cell in range(9))
        assert [each for each in lines if getattr(noughts, "win" + each)(board, "O")] == [name]
        assert not getattr(noughts, "win" + name)(board, "X")
