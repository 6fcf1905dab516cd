"""The command's analyses. Each gives a dict with the keys of the command's JSON."""

from __future__ import annotations

from typing import Any, Sequence

from . import _arguments as arguments, _core
from ._arguments import BoardLike, Path, Side
from ._observations import board_of


def census(rows: Side = None, cols: int | None = None, k: int | None = None, *,
           misere: bool = False, method: str | Sequence[str] | None = None,
           threads: int | None = None, memory: int | None = None, **rules: Any) -> dict[str, Any]:
    """Counts and classifies every reachable position. Several methods must agree."""
    return dict(_core.census(arguments.game(rows, cols, k, misere, rules),
                             arguments.methods(method), arguments.resources(threads, memory)))


def solve(rows: Side = None, cols: int | None = None, k: int | None = None, *,
          misere: bool = False, method: str | Sequence[str] | None = None,
          save: Path | None = None, up_to_ply: int | None = None, threads: int | None = None,
          memory: int | None = None, distance: bool = False, **rules: Any) -> dict[str, Any]:
    """The census, with the values under perfect play. `save` names a file for Table to open.

    With `up_to_ply`, only the plies from 0 to that are counted and saved, and there are no totals.
    `distance` adds how long the wins take.
    """
    game = arguments.game(rows, cols, k, misere, rules)
    cells = game.layers * game.rows * game.cols
    return dict(_core.solve(game, arguments.methods(method),
                            None if save is None else arguments.path(save),
                            arguments.optional("up_to_ply", up_to_ply, 0, cells),
                            arguments.flag("distance", distance),
                            arguments.resources(threads, memory)))


def _place(number: int, game: _core.Game) -> tuple[int, ...]:
    row, col = divmod(number - 1, game.cols)
    return (row, col) if game.layers == 1 else (*divmod(row, game.rows), col)


def _with_places(result: dict[str, Any], game: _core.Game, *lists: str) -> dict[str, Any]:
    """Gives its moves as Python does: cells as places, and columns from 0."""
    for key in lists:
        if result.get(key):
            result[key] = [n - 1 if key.endswith("columns") else _place(n, game)
                           for n in result[key]]
    for move in result["moves"]:
        move["cell"] = _place(move["cell"], game)
        if game.gravity:
            move["column"] -= 1
    return result


def analysis_by(solver: _core.Solver, position: _core.Position,
                time_limit: float | None) -> dict[str, Any]:
    return _with_places(solver.analyze(position, arguments.seconds("time_limit", time_limit)),
                        solver.game(), "best_moves", "best_line", "best_columns",
                        "best_line_columns")


def proof_by(solver: _core.Solver, position: _core.Position, distance: bool,
             time_limit: float | None, save: Path | None, work_dir: Path | None) -> dict[str, Any]:
    result = dict(solver.prove(position, arguments.flag("distance", distance),
                               arguments.seconds("time_limit", time_limit),
                               None if save is None else arguments.path(save),
                               None if work_dir is None else arguments.path(work_dir)))
    if result["best_move"] is not None:
        result["best_move"] = _place(result["best_move"], solver.game())
    if result.get("best_column") is not None:
        result["best_column"] -= 1
    return result


def position_of(parsed: _core.Board | _core.Position, to_move: str | None, moves: str | None,
                layout: str | None) -> _core.Position:
    """With `to_move`, the board is a set-up."""
    if to_move is None:
        return parsed.position()
    if moves is not None or layout is not None:
        raise ValueError("to_move goes with a board, and not with moves or layout")
    return parsed.board().set_up(arguments.choice("to_move", to_move, ("x", "o")) == 1)


def analyze(board: BoardLike = None, *, moves: str | None = None, rows: int | None = None,
            cols: int | None = None, k: int | None = None, misere: bool = False,
            threads: int | None = None, memory: int | None = None,
            time_limit: float | None = None, layout: str | None = None,
            to_move: str | None = None, **rules: Any) -> dict[str, Any]:
    """The value of a position and of each move.

    `moves` gives the position as the command's --moves does. In the result, cells are (row, col)
    or (layer, row, col), and they and columns count from 0. What is not settled within
    `time_limit` seconds is None. With a `layout`, the board is an observation. With `to_move`, "x"
    or "o", it is a set-up with any number of stones.
    """
    parsed = board_of(board, moves, layout, rows, cols, k, misere, rules)
    solver = _core.Solver(parsed.game(), arguments.resources(threads, memory))
    return analysis_by(solver, position_of(parsed, to_move, moves, layout), time_limit)


def prove(board: BoardLike = None, *, moves: str | None = None, rows: int | None = None,
          cols: int | None = None, k: int | None = None, misere: bool = False,
          threads: int | None = None, memory: int | None = None, time_limit: float | None = None,
          layout: str | None = None, distance: bool = False, save: Path | None = None,
          work_dir: Path | None = None, to_move: str | None = None,
          **rules: Any) -> dict[str, Any]:
    """The value of a position on any board, or None if `time_limit` seconds do not settle it.

    "best_move" keeps that value. `distance` adds "plies_to_end", `save` names a file for a proof,
    and `work_dir` a folder that keeps what is proved so far. `to_move` is as for analyze.
    """
    parsed = board_of(board, moves, layout, rows, cols, k, misere, rules)
    solver = _core.Solver(parsed.game(), arguments.resources(threads, memory))
    return proof_by(solver, position_of(parsed, to_move, moves, layout), distance, time_limit, save,
                    work_dir)


def check_proof(path: Path, *, memory: int | None = None) -> dict[str, Any]:
    """Checks a saved proof. If it fails, "holds" is False, and "problem" says why."""
    return dict(_core.check_proof(arguments.path(path), arguments.resources(None, memory)))


def perft(board: BoardLike = None, depth: int | None = None, *, moves: str | None = None,
          rows: int | None = None, cols: int | None = None, k: int | None = None,
          misere: bool = False, threads: int | None = None, layout: str | None = None,
          **rules: Any) -> dict[str, Any]:
    """Counts the "nodes" and "games" of the tree below a position, for at most `depth` moves."""
    parsed = board_of(board, moves, layout, rows, cols, k, misere, rules)
    return _with_places(_core.perft(parsed.position(), arguments.optional("depth", depth, 0, 400),
                                    arguments.resources(threads, None)), parsed.game())


def check(board: BoardLike = None, *, moves: str | None = None, rows: int | None = None,
          cols: int | None = None, k: int | None = None, misere: bool = False, first: str = "x",
          layout: str | None = None, **rules: Any) -> dict[str, Any]:
    """Any board's status and lines, and whether a game reaches it."""
    starter = arguments.choice("first", first, arguments.STARTERS)
    if moves is not None and arguments.STARTERS[starter] == "o":
        raise ValueError('X makes the first of the moves, so they do not go with first="o"')
    if layout is not None and arguments.STARTERS[starter] != "x":
        raise ValueError("X starts the game of an observation, so layout does not go with first")
    parsed = board_of(board, moves, layout, rows, cols, k, misere, rules)
    return dict(parsed.board().check(starter))
