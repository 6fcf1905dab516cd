import json
import os
import signal
import threading
from fractions import Fraction

import pytest

import noughts


def test_the_census_is_exact():
    census = noughts.census(method=["sweep", "hash", "count"])
    assert census["totals"]["positions"] == 5478
    assert census["totals"]["games_x"] == 131184
    assert census["random_play"]["x_wins"] == Fraction(737, 1260)


def test_results_are_the_commands(shell):
    ours = noughts.solve(3, 7, 4, misere=True)
    theirs = json.loads(shell("noughts solve --size 3x7 -k 4 --misere --format json").stdout)
    assert ours["totals"]["games_x"] > 2**53
    assert json.loads(json.dumps(ours, default=str), parse_int=str) == json.loads(
        json.dumps(theirs), parse_int=str)


def test_moves_are_rows_and_columns():
    analysis = noughts.analyze("X../.../...")
    assert (analysis["value"], analysis["best_moves"]) == ("draw", [(1, 1)])
    assert analysis["moves"][0] == {"cell": (0, 1), "value": "X wins", "plies_to_end": 6}
    assert noughts.analyze([[1, 0, 0], [0, 0, 0], [0, 0, 0]]) == analysis


def test_check(tmp_path):
    assert noughts.check("XXX/OOO/...")["defects"] == ["both have a line"]
    assert not noughts.check("O../.../...")["reachable"]
    assert noughts.check("O../.../...", first="o")["reachable"]
    (tmp_path / "b.csv").write_text("board,result\nXXXOO....,X\nXXXOO....,O\nXO.......,none\n")
    totals = noughts.check_file(tmp_path / "b.csv", label="result")["totals"]
    assert (totals["boards"], totals["wrong_labels"]) == (3, 1)


def test_tables(tmp_path, root):
    assert noughts.solve(3, 4, 3, save=tmp_path / "t")["value"] == "X wins"
    table = noughts.Table(tmp_path / "t")
    assert (table.rows, table.cols, table.k, table.misere) == (3, 4, 3, False)
    assert table.value("." * 12) == "X wins"
    assert table.analyze("X.../..../....") == noughts.analyze("X.../..../....", k=3)
    assert noughts.Table(root / "tests/data/3x3-v1.table").value("XO./.../...") == "X wins"
    with pytest.raises(ValueError):
        table.value("X../.../...")


@pytest.mark.parametrize("call, error, words", [
    (lambda: noughts.census(0), ValueError, "rows must be from 1 to 20"),
    (lambda: noughts.census("3"), TypeError, "rows must be an integer"),
    (lambda: noughts.census(k=4), ValueError, "k"),
    (lambda: noughts.analyze(moves="", time_limit=0), ValueError, "above 0"),
    (lambda: noughts.census(6), ValueError, "at most 30 cells"),
    (lambda: noughts.census(5, memory=1000), ValueError, "needs"),
    (lambda: noughts.census(method="magic"), ValueError, "one of sweep"),
    (lambda: noughts.census(misere="no"), TypeError, "True or False"),
    (lambda: noughts.solve(save="/"), ValueError, "cannot write"),
    (lambda: noughts.analyze("XXX/.../..."), ValueError, "too many X"),
    (lambda: noughts.analyze(5), TypeError, "a board must be"),
    (lambda: noughts.check([["X", "Z", ""]] * 3), ValueError, "Z"),
    (lambda: noughts.check([[object()]]), TypeError, "a cell must be"),
    (lambda: noughts.check_file("absent.csv"), ValueError, "absent.csv"),
    (lambda: noughts.Table(__file__), ValueError, "not a"),
    (lambda: noughts.gameState([["X"], ["O", ""]]), ValueError, "row 1 has 2 cells"),
    (lambda: noughts.gameState([[1]]), TypeError, "a grid must be"),
    (lambda: noughts.TicTacToe().move("X", "0", 0), TypeError, "integer"),
    (lambda: noughts.winrow1("XXXOO....", "Z"), ValueError, "player"),
])
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("call", [
    lambda: noughts.solve(5, k=4),
    lambda: noughts.analyze(moves="", game="gomoku"),
    lambda: noughts.census(4, 7, 4, method="count"),
    lambda: noughts.positions(4, 5, ply=12, canonical=True, memory=2**40),
    lambda: noughts.verify(lambda grid: noughts.gameState(grid), 4, 5),
])
def test_other_threads_run_and_ctrl_c_stops_a_long_call(call):
    # The thread can send its signal only while the call has released the GIL. It sends again, as
    # Python drops an interrupt that comes during a finalizer.
    stopped = threading.Event()

    def interrupt():
        seconds = 0.2
        while not stopped.wait(seconds):
            os.kill(os.getpid(), signal.SIGINT)
            seconds = 10

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    results = []
    try:
        with pytest.raises(KeyboardInterrupt):
            results.extend(map(lambda each: each(), [call]))
    finally:
        stopped.set()
    signal.signal(signal.SIGINT, before)
    assert not results


def test_analyze_searches_a_large_game_within_its_time():
    won = noughts.analyze(moves="h8 h9 a1 o1 b1 o2 c1 o3 d1 o4", game="gomoku", time_limit=0.2)
    assert (won["value"], won["plies_to_end"], won["best_line"]) == ("X wins", 1, [(14, 4)])
    assert won["best_moves"] is None
    assert noughts.analyze(moves="", game="connect4", time_limit=0.01)["value"] is None


def test_an_opening_book(tmp_path):
    book = noughts.solve(4, 4, 4, gravity=True, up_to_ply=2, save=tmp_path / "book")
    assert "totals" not in book
    assert [ply["positions"] for ply in book["plies"]] == [1, 4, 16]
    assert noughts.Table(tmp_path / "book").value("..../..../OO../XXX.") == "draw"
    with pytest.raises(ValueError, match="up_to_ply must be from 0 to 9"):
        noughts.solve(up_to_ply=10)
