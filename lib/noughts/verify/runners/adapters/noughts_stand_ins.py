"""What user code gets in place of a terminal, a window and the modules that are missing."""

from __future__ import annotations

import builtins
import os
import signal
import sys
import time
import types
from typing import Any, Callable, Iterator

GUI_MODULES = frozenset(
    "tkinter Tkinter customtkinter turtle pygame pyglet arcade kivy wx PyQt5 PyQt6 PySide2 PySide6"
    " PySimpleGUI curses streamlit graphics simplegui easygui IPython".split()
)

# The text that user code has printed, or has given to a window.
shown: list[str] = []


class Interrupted(BaseException):
    """User code wanted input, or ran too long while it was being loaded."""


class Screen:
    """Stands in for standard output."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        if len(shown) < 1000:
            shown.append(text)
        return len(text)

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return False


class Widget:
    """Stands in for anything from a GUI library. It takes every call, and does nothing."""

    # Whether a call has read something from one.
    was_read = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        Widget.was_read |= name in ("cget", "get", "text")
        return Widget()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        for value in (*args, *kwargs.values()):
            if isinstance(value, str):
                Screen().write(value + "\n")
        # As a decorator, it leaves the function as it is.
        return args[0] if len(args) == 1 and isinstance(args[0], types.FunctionType) else Widget()

    def __getitem__(self, key: Any) -> Any:
        Widget.was_read = True
        return Widget()

    def __setitem__(self, key: Any, value: Any) -> None:
        self(value)

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (Widget,)

    def _absorb(self, *others: Any) -> Any:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = _absorb
    __truediv__ = __floordiv__ = __enter__ = __exit__ = _absorb


class Size(int):
    """For an argument that may be a size, or may be an object."""

    def __getattr__(self, name: str) -> Any:
        return getattr(Widget(), name)


def stand_in_module(name: str, missing: bool) -> types.ModuleType:
    """A module of widgets. One that is merely missing must not quietly give a wrong answer."""

    def look_up(attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if missing and calling:
            raise ImportError(f"it needs the module {name}, which is not installed")
        return Widget()

    module = types.ModuleType(name)
    module.__dict__.update(__getattr__=look_up, __path__=[], __all__=[])
    return module


# Whether loading is over.
calling = False


def briefly(action: Callable[[], Any]) -> str:
    """Runs what may well start a game. Returns why it failed, or nothing."""

    def interrupt(*_: Any) -> None:
        raise Interrupted("it does not finish")

    signal.signal(signal.SIGALRM, interrupt)
    # The alarm repeats, since a loop around input() often swallows every exception.
    outer = signal.setitimer(signal.ITIMER_REAL, 2, 0.0005)
    while True:
        try:
            try:
                action()
                return ""
            except BaseException as error:
                return f"{type(error).__name__}: {error}"
            finally:
                signal.setitimer(signal.ITIMER_REAL, *outer)
        except Interrupted:
            signal.setitimer(signal.ITIMER_REAL, *outer)
            return "it does not finish"


def install() -> None:
    def no_input(*_: Any) -> str:
        if signal.getitimer(signal.ITIMER_REAL)[0] > 0.01:
            signal.setitimer(signal.ITIMER_REAL, 0.01, 0.0005)
        raise Interrupted("it asks for input")

    replacements = [(builtins, "input", no_input), (sys, "stdout", Screen())]
    replacements += [(time, "sleep", lambda seconds: None), (os, "system", lambda command: 0)]
    for module, name, replacement in replacements:
        setattr(module, name, replacement)
