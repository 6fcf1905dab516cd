from fractions import Fraction

import numpy
import pytest

import noughts

BY_NUMBER = float(Fraction(96530501849127299096749, 98666405839449494046000))
NUMBERS = numpy.arange(1.0, 10.0)


@pytest.mark.parametrize("layout, weights", [
    ("rows", NUMBERS), ("relative", NUMBERS), ("openspiel", NUMBERS),
    ("pettingzoo", NUMBERS.reshape(3, 3).T.reshape(-1)),
    ("bottom-up", NUMBERS.reshape(3, 3)[::-1].reshape(-1))])
def test_a_batch_gives_what_single_answers_do(layout, weights):
    sizes = []

    def policy(observations):
        sizes.append(len(observations))
        return numpy.tile(weights, (len(observations), 1))

    result = noughts.evaluate(policy, layout=layout, answers="probabilities", batch=True)
    assert result["exploitability"] == pytest.approx(BY_NUMBER, abs=1e-11)
    assert sum(sizes) == 4520 and len(sizes) == 9
    single = noughts.evaluate(lambda _: weights, layout=layout, answers="probabilities")
    assert (single["x"], single["o"]) == (result["x"], result["o"])


def test_moves_scores_and_names():
    solver = noughts.Solver()
    first = solver.evaluate(lambda boards: (boards.reshape(-1, 9) == 0).argmax(1), batch=True)
    assert first["x"]["random"] == pytest.approx(29 / 48)
    assert solver.evaluate(lambda _: -NUMBERS, answers="scores")["x"] == first["x"]
    even = solver.evaluate(lambda _: [0] * 9, answers="scores")
    assert even["x"] == solver.evaluate("random")["x"]
    assert even["x"]["chances"]["random"]["draw"] == pytest.approx(8 / 63)
    assert solver.evaluate("perfect")["exploitability"] == 0


@pytest.mark.parametrize("weight, words", [(-1, "is negative"), (numpy.nan, "not a number"),
                                           (0, "no legal move has any weight")])
def test_a_bad_weight_shows_its_position(weight, words):
    def policy(board):
        return [weight if board.any() else 1] * 9

    for call in (noughts.evaluate, noughts.grade, noughts.match):
        with pytest.raises(noughts.Error, match=f"at [.XO/]{{11}}: .*{words}"):
            call(policy, answers="probabilities")


def test_what_cannot_be_evaluated():
    with pytest.raises(noughts.Error, match='answers="probabilities"') as refusal:
        noughts.evaluate(lambda _: NUMBERS)
    assert refusal.value.kind == "ambiguous"
    with pytest.raises(ZeroDivisionError):
        noughts.evaluate(lambda _: 1 / 0)
    with pytest.raises(noughts.Error, match="names no legal move"):
        noughts.evaluate(lambda _: 0)
    with pytest.raises(ValueError, match="1 observations, and 9 answers"):
        noughts.evaluate(lambda _: NUMBERS, answers="scores", batch=True)
    with pytest.raises(noughts.Error, match="match"):
        noughts.evaluate("random", game="connect4")


def test_grade_and_match_take_batches_and_the_whole_distribution():
    def uniform(boards):
        return numpy.ones((len(boards), 9))

    totals = noughts.grade(uniform, answers="probabilities", batch=True)["totals"]
    assert totals["expected"]["optimal"] == pytest.approx(totals["random_optimal"])
    assert sum(totals["expected"].values()) == pytest.approx(4520)
    result = noughts.match(uniform, uniform, rounds=5000, answers="probabilities", batch=True)
    assert result["x_wins"] / 5000 == pytest.approx(737 / 1260, abs=0.03)
    assert noughts.match(lambda _: 1 / 0, batch=True, rounds=3)["x"]["forfeits"]["crash"] == 3


def test_a_match_from_openings():
    result = noughts.match(openings=[".O./.X./..."], swap=True)
    assert (result["rounds"], result["x_wins"], result["elo"]["difference"]) == (2, 2, 0)
