import itertools

import numpy
import pytest

import noughts
from noughts import Status

NAMES = ["in progress", "X wins", "O wins", "both", "draw"]
ALL = numpy.array(list(itertools.product((1, -1, 0), repeat=9))).reshape(-1, 3, 3)


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", ">i4", "f4", "f8", "O"])
def test_all_boards_in_any_type(dtype):
    counts = numpy.bincount(noughts.classify(ALL.astype(dtype)))
    assert counts.tolist() == [11093, 4123, 4123, 312, 32]


@pytest.mark.parametrize("dtype", ["U1", "T" if hasattr(numpy, "strings") else "U4"])
def test_strings(dtype):
    boards = numpy.array([".", "X", "O"], dtype=dtype)[ALL]
    assert (noughts.classify(boards, symbols=("X", "O", ".")) == noughts.classify(ALL)).all()


@pytest.mark.parametrize("rows, cols, k",
                         [(1, 1, 1), (3, 4, 3), (8, 8, 4), (7, 13, 5), (20, 20, 6)])
def test_a_batch_agrees_with_single_boards(rows, cols, k):
    boards = numpy.random.default_rng(1).integers(-1, 2, (2100, rows, cols), numpy.int8)
    for misere in (False, True):
        codes = noughts.classify(boards, k, misere=misere)
        for i in [*range(20), *range(2040, 2060)]:
            text = "/".join("".join(".XO"[cell] for cell in row) for row in boards[i])
            single = noughts.check(text, rows=rows, cols=cols, k=k, misere=misere)
            assert NAMES[codes[i]] == single["status"]


def test_threads_share_a_large_batch():
    boards = numpy.tile(ALL.astype("i1"), (20, 1, 1))
    assert (noughts.classify(boards, threads=3).reshape(20, -1) == noughts.classify(ALL)).all()
    boards[[200_000, 390_000], 0, 1] = 7
    with pytest.raises(ValueError, match=r"boards\[200000, 0, 1\]"):
        noughts.classify(boards, threads=3)


def test_other_symbols_and_layouts():
    expected = noughts.classify(ALL).tolist()
    assert noughts.classify((ALL % 3).astype("u1"), symbols=(1, 2, 0)).tolist() == expected
    assert noughts.classify(numpy.array(["", "X", "O"])[ALL],
                            symbols=("X", "O", "")).tolist() == expected
    assert noughts.classify(ALL * -1.0, symbols=(-1, 1, 0)).tolist() == expected
    assert noughts.classify(ALL.transpose(0, 2, 1)[::2]).tolist() == expected[::2]
    assert noughts.classify(ALL[:0]).shape == (0,)


def test_positions_come_with_their_values(root):
    data = noughts.positions()
    assert data["boards"].shape == data["move_values"].shape == (5478, 3, 3)
    assert numpy.bincount(data["status"]).tolist() == [4520, 626, 316, 0, 16]
    assert numpy.bincount(data["value"]).tolist() == [0, 2936, 1474, 0, 1068]
    assert (noughts.classify(data["boards"]) == data["status"]).all()
    assert (noughts.lookup(data["boards"]) == data["value"]).all()
    table = noughts.Table(root / "tests/data/3x3-v1.table")
    assert (table.lookup(data["boards"]) == data["value"]).all()

    i, row, col = numpy.nonzero(data["move_values"] >= 0)
    after = data["boards"][i]
    after[numpy.arange(len(i)), row, col] = data["to_move"][i]
    assert len(i) == 16167
    assert (table.lookup(after) == data["move_values"][i, row, col]).all()


def test_filters():
    assert len(noughts.positions(canonical=True)["value"]) == 765
    assert len(noughts.positions(status=Status.DRAW)["value"]) == 16
    sample = noughts.positions(7, 7, 7, ply=43, sample=5)
    assert (abs(sample["boards"]).sum(axis=(1, 2)) == 43).tolist() == [True] * 5
    assert (noughts.lookup(sample["boards"], 7) == sample["value"]).all()


def test_bad_arrays():
    boards = ALL.copy()
    boards[9000, 1, 2] = 2
    for call, words in [(lambda: noughts.classify(boards), r"boards\[9000, 1, 2\]"),
                        (lambda: noughts.classify(ALL / 2), r"boards\[0, 0, 0\]"),
                        (lambda: noughts.classify(ALL.astype("u1")), r"boards\[1, 2, 2\]"),
                        (lambda: noughts.classify(ALL[0]), "shape"),
                        (lambda: noughts.classify(ALL, symbols=(1, 1, 0)), "different"),
                        (lambda: noughts.lookup(ALL), r"boards\[0\].*too many X"),
                        (lambda: noughts.positions(5), "give a ply or a sample")]:
        with pytest.raises(ValueError, match=words):
            call()
    for wrong in (ALL > 0, ALL.astype(str)):
        with pytest.raises(TypeError):
            noughts.classify(wrong)


@pytest.mark.parametrize("option, name, status", [
    ("status", "in-progress", noughts.Status.IN_PROGRESS),
    ("value", "x-wins", noughts.Status.X_WINS), ("value", "O wins", noughts.Status.O_WINS)])
def test_a_filter_takes_the_commands_spelling(option, name, status):
    by_name, by_status = (noughts.positions(**{option: each})["boards"] for each in (name, status))
    assert 0 < len(by_name) < 5478 and numpy.array_equal(by_name, by_status)
