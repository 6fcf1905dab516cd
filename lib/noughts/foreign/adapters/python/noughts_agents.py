"""What is particular to agents: Kaggle's ConnectX arguments, and answers that are scores."""

from __future__ import annotations

import inspect
from typing import Any


class Struct(dict):  # type: ignore[type-arg]
    """Kaggle's arguments have their items as attributes too."""

    def __init__(self, **items: Any) -> None:
        super().__init__(items)
        vars(self).update(items)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = vars(self)[name] = value


def connectx(agent: Any, board: list[int], mark: int, rows: int, cols: int, k: int) -> Any:
    """Calls it with the observation and the configuration. The times are Kaggle's usual ones."""
    arguments = (Struct(board=board, mark=mark, step=len(board) - board.count(0),
                        remainingOverageTime=60),
                 Struct(rows=rows, columns=cols, inarow=k, episodeSteps=1000, timeout=2,
                        actTimeout=2, agentTimeout=60, runTimeout=1200))
    code = getattr(agent, "__code__", None)
    return agent(*arguments[:code.co_argcount - inspect.ismethod(agent) if code else 2])


def _items(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, (list, tuple)):
        return [value]
    return [item for each in value for item in _items(each)]


def _is_score(value: Any) -> bool:
    return value is None or isinstance(value, (int, float))


def scores_of(answer: Any) -> str | None:
    """The answer as text, if it is an array of scores or a dict of them by move."""
    if isinstance(answer, dict):
        pairs = [(_items(move), _items(score)) for move, score in answer.items()]
        if pairs and all(isinstance(move[0], int) and len(score) == 1 and _is_score(score[0])
                         for move, score in pairs if move):
            return "{" + ",".join(f"{tuple(move)}:{score[0]!r}" for move, score in pairs) + "}"
        return None
    items = _items(answer)
    return repr(items) if len(items) > 2 and all(map(_is_score, items)) else None
