import functools
import json
import time

import numpy
import pytest

import noughts
from noughts import Status

LAYOUTS = ["rows", "relative", "pettingzoo", "openspiel", "openspiel-egocentric", "by-column",
           "bottom-up"]
GAMES = [{}, {"misere": True}, {"rows": 3, "cols": 4, "k": 3, "gravity": True},
         {"rows": 2, "cols": 4, "k": 3, "wrap": True},
         {"rows": 2, "cols": 5, "k": 3, "exact": True},
         {"layers": 2, "rows": 2, "cols": 2, "k": 2}, {"lines": [[1, 2, 6], [3, 5], [4, 8, 9]]},
         {"shape": "XX/X."}]


def minimax(game):
    """The mover's score, which is higher for a faster win. It asks only what is a line."""

    @functools.lru_cache(None)
    def score(cells):
        status = noughts.classify(numpy.reshape(cells, (1, 3, 3)), **game)[0]
        mover = 1 - 2 * sum(cells)
        if status != Status.IN_PROGRESS:
            return {Status.X_WINS: 1, Status.O_WINS: -1}.get(status, 0) * mover * (
                cells.count(0) + 1)
        return max(-score(cells[:i] + (mover,) + cells[i + 1:]) for i in range(9) if not cells[i])

    return score


@pytest.mark.parametrize("game", [{}, {"misere": True}])
def test_labels_are_those_of_a_minimax(game):
    data = noughts.positions(**game)
    labels = noughts.label(data["boards"], **game)
    score = minimax(game)
    scores = numpy.array([score(tuple(cells)) for cells in data["boards"].reshape(-1, 9).tolist()])
    empty = (data["boards"] == 0).sum(axis=(1, 2))
    assert (labels["mover_value"] == numpy.sign(scores)).all()
    assert (labels["plies_to_end"] == empty - numpy.maximum(abs(scores) - 1, 0)).all()
    assert (labels["plies_to_end"] == data["plies_to_end"]).all()
    assert (labels["best_moves"] == (data["move_values"].reshape(-1, 9).T == data["value"]).T).all()


def test_a_few_rows_and_many_get_the_same_labels():
    boards = noughts.positions(4, 4, 3, ply=(3, 9), per_ply=10)["boards"]
    few, many = noughts.label(boards, k=3), noughts.label(numpy.tile(boards, (999, 1, 1)), k=3)
    for key in few:
        assert (few[key] == many[key][-len(boards):]).all()


def test_the_layouts_are_those_of_the_frameworks():
    def seen(layout, **game):
        data = noughts.positions(ply=3, layout=layout, **game)
        at = data["boards"].reshape(len(data["boards"]), -1).tolist().index([-1, 0, 0, 1, 1, 0])
        return data["observations"][at].tolist()

    free, falling = {"rows": 2, "cols": 3, "k": 3}, {"rows": 2, "cols": 3, "k": 3, "gravity": True}
    x, o, empty = [[0, 0, 0], [1, 1, 0]], [[1, 0, 0], [0, 0, 0]], [[0, 1, 1], [0, 0, 1]]
    assert seen("relative", **free) == [[1, 0, 0], [-1, -1, 0]]
    assert seen("pettingzoo", **falling) == numpy.stack([o, x], axis=2).tolist()
    assert seen("openspiel", **free) == [empty, o, x]
    assert seen("openspiel", **falling) == [x[::-1], o[::-1], empty[::-1]]
    assert seen("by-column", **falling) == [[1, -1], [1, 0], [0, 0]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("game", GAMES)
def test_best_moves_make_no_mistake_in_any_layout(game, layout):
    solver = noughts.Solver(**game)
    data = solver.positions(sample=300, layout=layout)
    flat = data["observations"].reshape(len(data["value"]), -1).astype("f4")
    labels = solver.label(flat, layout=layout)
    assert (labels["value"] == data["value"]).all()
    going = int((data["status"] == Status.IN_PROGRESS).sum())
    for answers in (labels["best_moves"], labels["best_moves"].argmax(axis=1)):
        totals = solver.grade(answers, data["observations"], layout=layout)["totals"]
        assert (totals["optimal"], totals["moves"]) == (going, going)

    def perfect(observation):
        return solver.label([observation], layout=layout)["best_moves"][0]

    played = solver.match("random", perfect, rounds=10, layout=layout)["o"]["totals"]
    assert played["optimal"] == played["moves"] > 0


def test_grade_takes_each_kind_of_answer():
    boards = [[[1, 0, 0], [0, 0, 0], [0, 0, 0]]] * 7 + [[[1, 1, 1], [-1, -1, 0], [0, 0, 0]]]
    answers = [4, (0, 1), {4: 0.5, 8: 0.1}, [9, 0, 0, 0, 1, 0, 0, 0, 1], 0, None, 9, 0]
    result = noughts.grade(answers, boards, values=[0] * 6 + [-0.3, 2])
    assert list(result["verdicts"]) == ["optimal", "draw_to_loss", "optimal", "draw_to_loss",
                                        "illegal", "illegal", "illegal", "finished"]
    assert result["totals"]["wrong_values"] == 1
    assert noughts.grade(lambda board: board == 0)["totals"]["moves"] == 4520


def test_a_fault_loses_one_game():
    def faulty(board):
        if board[1, 1] == 1:
            raise KeyError("centre")
        if board[0, 0] == 1:
            time.sleep(0.3)
        return 99

    result = noughts.match("random", faulty, rounds=30, timeout=0.2)
    assert result["x_wins"] == 30 and all(result["o"]["forfeits"].values())
    assert {problem["detail"] for problem in result["problems"]} == {
        "KeyError: 'centre'", "it takes over 0.2 s", "it answers 99, which names no legal move"}


def test_ctrl_c_in_an_agent_ends_the_match():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        noughts.match(interrupted)


def test_a_kaggle_agent_plays_as_in_the_command(shell, tmp_path):
    source = ("def agent(obs, config):\n"
              "    free = [c for c in range(config.columns) if obs.board[c] == 0]\n"
              "    return free[(obs.mark + sum(obs.board[-2:])) % len(free)]\n")
    (tmp_path / "a.py").write_text(source)
    scope = {}
    exec(source, scope)
    ours = noughts.match(scope["agent"], "perfect:0.5", rows=4, k=3, gravity=True)
    command = json.loads(shell("noughts match --x a.py --o perfect:0.5 --size 4 -k 3 --gravity "
                               "--format json").stdout)
    assert [ply["optimal"] for ply in ours["x"]["plies"]] == [
        ply["optimal"] for ply in command["x"]["plies"]]
    assert ours["x_wins"] == command["x_wins"]


def test_files_and_single_observations(tmp_path):
    observation = [[[0, 1], [0, 0], [0, 0]]] + [[[0, 0]] * 3] * 2
    path = tmp_path / "log.jsonl"
    path.write_text(json.dumps({"obs": observation, "action": 4}))
    graded = noughts.grade_file(path, move="action", layout="pettingzoo", base=0)
    assert graded["totals"]["optimal"] == 1
    assert noughts.check_file(path, layout="pettingzoo")["boards"][0]["board"] == "X../.../..."
    assert noughts.analyze({"observation": observation}, layout="pettingzoo")["best_moves"] == [
        (1, 1)]


def test_a_solver_keeps_its_openings():
    # A search does not settle these soon, so they come from sweeps.
    solver = noughts.Solver(4, 5, 3, misere=True)
    data = solver.positions(ply=(0, 2))
    labels = solver.label(data["boards"])
    assert (labels["plies_to_end"] == data["plies_to_end"]).all()
    solved = noughts.solve(4, 5, 3, misere=True, up_to_ply=2, distance=True)
    assert solved["plies_to_end"] == data["plies_to_end"][0]
    assert (labels["mover_value"] == 1).sum() == sum(ply["mover_wins"] for ply in solved["plies"])


@pytest.mark.parametrize("call, words", [
    (lambda: noughts.label(numpy.ones((2, 3, 3))), r"observations\[0\].*too many X"),
    (lambda: noughts.label(numpy.full((1, 9), 0.5)), r"observations\[0\]: 0.5 is no mark"),
    (lambda: noughts.label(numpy.full((1, 9), 257)), "257 is no mark"),
    (lambda: noughts.label(numpy.ones((1, 18)), layout="pettingzoo"), "not those of its layout"),
    (lambda: noughts.Solver().label(numpy.zeros((1, 3, 3, 2))), "shape"),
    (lambda: noughts.label([], layout="gym"), "layout must be one of"),
    (lambda: noughts.grade([1, 2], numpy.zeros((1, 9))), "1 observations, and 2 answers"),
    (lambda: noughts.match("clever"), "a player must be"),
    (lambda: noughts.positions(ply=(5, 2)), "ply must be from 5"),
])
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
