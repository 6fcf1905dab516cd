import pytest

import noughts


def test_the_rules_are_keywords():
    assert noughts.census(4, 4, 4, gravity=True)["totals"]["positions"] == 161029
    assert noughts.census(2, 2, 2, layers=2)["totals"]["positions"] == 233
    rows_only = noughts.census(lines=[[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    assert rows_only["k"] is None
    assert rows_only["totals"] == noughts.census(lines=[
        (7, 8, 9), (6, 5, 4), (1, 2, 3)])["totals"]
    assert noughts.solve(wrap=True, method=["sweep", "hash"])["value"] == "X wins"


def test_a_game_is_named_and_given_by_its_moves():
    assert noughts.check(moves="4455667", game="connect4")["status"] == "X wins"
    assert noughts.analyze(moves="1122", gravity=True)["best_moves"] == [(2, 2)]
    assert noughts.analyze(moves="1122", gravity=True)["best_columns"] == [2]


def test_bad_rules_are_refused():
    with pytest.raises(ValueError, match="gravity"):
        noughts.census(gravity=True, method="count")
    with pytest.raises(ValueError, match="repeated"):
        noughts.census(lines=[[1, 1]])
    with pytest.raises(TypeError, match="gravty"):
        noughts.census(gravty=True)


def test_arrays_may_have_layers():
    numpy = pytest.importorskip("numpy")
    cubes = numpy.zeros((2, 3, 3, 3), dtype="int8")
    cubes[0, range(3), range(3), range(3)] = 1
    assert list(noughts.classify(cubes, layers=3)) == [
        noughts.Status.X_WINS, noughts.Status.IN_PROGRESS]


def test_verify_asks_for_the_order_of_rows():
    def winner(board):
        for run in [*board, *zip(*board), [board[i][i] for i in range(3)],
                    [board[i][2 - i] for i in range(3)]]:
            if run[0] == run[1] == run[2] != " ":
                return run[0]
        return None if " " in board[2] else "draw"

    with pytest.raises(ValueError, match='row_order="bottom-up"'):
        noughts.verify(winner, gravity=True)
    assert noughts.verify(winner, gravity=True, row_order="bottom-up")
    assert not noughts.verify(winner, gravity=True, row_order="top-down")
