import copy
import pickle

import numpy
import pytest

import noughts


def test_a_game_is_a_name_or_keywords():
    game = noughts.Game("connect4")
    assert game == noughts.Game(6, 7, 4, gravity=True) == noughts.Game(game="Connect Four")
    assert game != noughts.Game("connect4", misere=True)
    assert (game.rows, game.cols, game.k, game.gravity, game.wrap) == (6, 7, 4, True, False)
    assert len({game, noughts.Game(game), noughts.Game()}) == 2
    with pytest.raises(AttributeError):
        game.rows = 5


def test_a_position_is_a_value():
    game = noughts.Game("connect4")
    position = game.start().play(3).play(3)
    assert position == game.position(moves="44") == game.position(position.board)
    assert position.board.endswith("...O.../...X...")
    assert (position.legal_moves, position.status, position.to_move, position.ply) == (
        list(range(7)), "in progress", "X", 2)
    assert len({position, game.position(moves="44"), game.start()}) == 2
    won = game.position(moves="4455667")
    assert (won.legal_moves, won.status, won.to_move) == ([], "X wins", None)
    with pytest.raises(AttributeError):
        position.board = ""


@pytest.mark.parametrize("move, cause", [(4, "it is taken"), (9, "off the board"), (-1, "from 0")])
def test_an_illegal_move_names_its_cause(move, cause):
    with pytest.raises(ValueError, match=cause):
        noughts.Game().start().play(4).play(move)


@pytest.mark.parametrize("rules", [
    {}, {"game": "qubic"}, {"rows": 4, "shape": "XX/X.", "wrap": True},
    {"rows": 2, "lines": [[1, 2], [2, 3, 4]], "misere": True},
    {"rows": 4, "cols": 5, "k": 3, "gravity": True, "exact": True}])
def test_games_positions_and_solvers_pickle(rules):
    game = noughts.Game(**rules)
    position = game.start().play(1).play(0)
    assert pickle.loads(pickle.dumps((game, position))) == (game, position)
    assert copy.deepcopy(position) == position
    assert pickle.loads(pickle.dumps(noughts.Solver(game, threads=1))).game == game


def test_a_pickled_table_opens_its_file_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    noughts.solve(noughts.Game(3, 4, 3), save="t")
    saved = pickle.dumps(noughts.Table("t"))
    monkeypatch.chdir("/")
    assert pickle.loads(saved).value(moves="1") == "X wins"


def test_they_stand_for_rules_and_boards():
    game = noughts.Game(3, 4, 3, gravity=True)
    position = game.position(moves="22")
    rules = {"rows": 3, "cols": 4, "k": 3, "gravity": True}
    assert noughts.census(game) == noughts.census(game=game) == noughts.census(**rules)
    for call in noughts.analyze, noughts.check, noughts.prove, noughts.perft:
        assert call(position) == call(game, moves="22") == call(position.board, **rules)
    assert noughts.Solver(game).analyze(position) == noughts.analyze(position)
    assert noughts.match("random", game=game) == noughts.match("random", **rules)
    assert noughts.TicTacToe(game).move("X", 0, 0) == "invalid"

    boards = noughts.positions(game, ply=6)["boards"]
    positions = [game.position(board) for board in boards]
    for call in noughts.classify, noughts.lookup:
        assert numpy.array_equal(call(positions), call(boards, game))
    assert numpy.array_equal(noughts.label(positions, layout="openspiel")["best_moves"],
                             noughts.label(boards, game=game)["best_moves"])


def test_a_position_of_another_game_is_refused():
    position = noughts.Game(misere=True).start()
    for call in (noughts.Solver().value, lambda each: noughts.Solver().lookup([each]),
                 lambda each: noughts.analyze(each, rows=4)):
        with pytest.raises(ValueError, match="another game"):
            call(position)


def test_a_proof_is_saved_and_checked(tmp_path):
    path = tmp_path / "p.proof"
    proved = noughts.prove(noughts.Game(5, 6, 4).start(), time_limit=100, save=path)
    checked = noughts.check_proof(path)
    assert (checked["value"], checked["steps"]) == ("X wins", proved["steps"])
    path.write_text(path.read_text().replace("k 4", "k 5"))
    altered = noughts.check_proof(path)
    assert (altered["holds"], altered["value"]) == (False, None)
    assert altered["problem"].startswith("part ")
    assert noughts.prove(noughts.Game(9, 9, 5), time_limit=0.05)["value"] is None
    assert noughts.prove(rows=3, cols=4, distance=True)["plies_to_end"] == 7


def test_perft_counts_the_tree():
    assert noughts.perft(noughts.Game().start())["games"] == 255168
    result = noughts.perft(noughts.Game("connect4").start(), depth=5)
    assert result["nodes"] == sum(7**depth for depth in range(6))
    assert (result["moves"][0]["cell"], result["moves"][0]["column"]) == ((5, 0), 0)


def test_errors_have_a_kind_and_name_keywords(tmp_path):
    moves = tmp_path / "moves.csv"
    moves.write_text("board,move\n.../.../...,5\n")
    for call, kind, advice in [
            (lambda: noughts.census(4, gravity=True, method="count"), "invalid", 'method="sweep"'),
            (lambda: noughts.perft(rows=5), "too large", "a depth of at most"),
            (lambda: noughts.census(4, 7, 4, memory=2**31), "out of memory", 'method="count"'),
            (lambda: noughts.grade_file(moves, move="move"), "ambiguous", "base=0 or base=1"),
            (lambda: noughts.check_proof(tmp_path / "none"), "not found", "cannot open")]:
        with pytest.raises(noughts.Error) as caught:
            call()
        assert pickle.loads(pickle.dumps(caught.value)).kind == kind
        assert advice in str(caught.value) and "--" not in str(caught.value)


def test_a_set_up_is_proved_with_a_best_move():
    assert noughts.prove("OO./.../...", to_move="O")["best_move"] == (0, 2)
    assert noughts.analyze("OO./.../...", to_move="X")["value"] == "O wins"


def test_a_proof_keeps_its_parts(tmp_path):
    start = noughts.Game(5, 6, 4).start()
    assert noughts.prove(start, work_dir=tmp_path)["value"] == "X wins"
    assert (tmp_path / "noughts.parts").exists()
