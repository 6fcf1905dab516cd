import pytest

import noughts

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board, lines=LINES):
    return next((board[a] for a, b, c in lines if board[a] == board[b] == board[c] != " "), None)


class Engine:
    lines = LINES

    def __init__(self):
        self.board = [" "] * 9

    def play(self, move):
        self.board[move] = "OX"[self.board.count(" ") % 2]

    def status(self):
        return winner(self.board, self.lines) or ("-" if " " in self.board else "D")

    def legal_moves(self):
        return [cell for cell in range(9) if self.board[cell] == " " and self.status() == "-"]


def finding(**members):
    result = noughts.verify_engine(type("Faulty", (Engine,), members))
    assert not result and repr(result).startswith("<WRONG")
    return result["findings"][0]


def test_a_right_engine_passes():
    result = noughts.verify_engine(Engine)
    assert result and result["exhaustive"] and "per_second" not in result
    assert not noughts.verify_engine(Engine, misere=True)


def test_a_fault_comes_with_its_shortest_game():
    found = finding(lines=LINES[:7])
    assert sorted(found["moves"][::2]) == [2, 4, 6] and found["shortest"]
    assert finding(legal_moves=lambda self: range(9))["moves"] == [0]


@pytest.mark.parametrize("members, cause", [
    ({"play": lambda self, move: 1 / 0}, "ZeroDivisionError"),
    ({"status": lambda self: None}, "None"),
    ({"legal_moves": lambda self: [0.5]}, "TypeError"),
    ({"legal_moves": lambda self: [2**70]}, "far off the board")])
def test_nonsense_is_a_finding(members, cause):
    assert cause in finding(**members)["cause"]


def test_an_interrupt_is_not_a_finding():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        noughts.verify_engine(interrupted)


def test_only_right_code_is_timed():
    assert set(noughts.verify_engine(Engine, timed=True)["per_second"]) == {
        "playouts/yours", "playouts/calling", "playouts/replay"}
    speeds = noughts.verify(winner, timed=True)["per_second"]
    assert {"checker/yours", "checker/calling", "checker/batch"} <= set(speeds)
    assert "per_second" not in noughts.verify(lambda board: winner(board, LINES[:7]), timed=True)
