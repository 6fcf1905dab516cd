"""What user code gets in place of a terminal, a window and whatever failed to load."""

from __future__ import annotations

import builtins
import os
import sys
import time
import types
from typing import Any, Iterator, NoReturn

GUI_MODULES = frozenset(
    "tkinter Tkinter customtkinter turtle pygame pyglet arcade kivy wx PyQt5 PyQt6 PySide2 PySide6"
    " PySimpleGUI curses streamlit graphics simplegui easygui IPython".split()
)
# The calls of those libraries that wait for a person.
WAITING = frozenset(
    "mainloop MainLoop exec exec_ exitonclick done getMouse getch getkey textinput numinput"
    " askyesno askquestion askstring askinteger askokcancel".split()
)

# The text that user code has printed, or has given to a window.
shown: list[str] = []
# Whether loading is over.
calling = False


class Stopped(BaseException):
    """User code waits for a person, or has run past its time."""


class NotLoaded(BaseException):
    """User code needs a value that a given-up statement would have made."""


class NoModule(NotLoaded):
    """That statement imports a module which is not there."""


def lacks_module(error: object) -> bool:
    return isinstance(error, (NoModule, ModuleNotFoundError))


def missing(error: BaseException) -> str:
    """What user code lacks, given a NotLoaded or a failed import."""
    if isinstance(error, ModuleNotFoundError):
        return f"the module {error.name}, which is not installed"
    return str(error)


def wait_for_a_person(*_: Any, **__: Any) -> NoReturn:
    raise Stopped("it waits for a person")


class Terminal:
    """Stands in for standard input and output."""

    encoding = "utf-8"
    read = readline = readlines = __iter__ = wait_for_a_person

    def write(self, text: str) -> int:
        if len(shown) < 1000:
            shown.append(text)
        return len(text)

    def isatty(self) -> bool:
        return False

    def flush(self, *_: Any, **__: Any) -> None:
        pass

    reconfigure = flush


class Widget:
    """Stands in for anything from a GUI library. It keeps its text, and ignores all else."""

    text: Any = ""
    _noughts_name = ""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.text = options.get("text", options.get("value", ""))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in WAITING or (self._noughts_name, name) in (("event", "get"), ("event", "wait")):
            return wait_for_a_person
        return named_widget(name)

    def __call__(self, *args: Any, **options: Any) -> Any:
        shown.extend(f"{each}\n" for each in (*args, *options.values()) if isinstance(each, str))
        # As a decorator, it leaves the function as it is.
        decorates = len(args) == 1 and isinstance(args[0], types.FunctionType)
        return args[0] if decorates else Widget(**options)

    def __getitem__(self, key: Any) -> Any:
        return self.text if key == "text" else Widget()

    def __setitem__(self, key: Any, value: Any) -> None:
        if key == "text":
            self.set(value)

    def configure(self, *args: Any, **options: Any) -> None:
        if "text" in options:
            self.set(options["text"])

    def set(self, text: Any) -> None:
        self.text = text
        Terminal().write(f"{text}\n")

    def get(self, *args: Any) -> Any:
        return wait_for_a_person() if self._noughts_name == "event" else self.text

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (Widget,)

    def _absorb(self, *others: Any) -> Any:
        return self

    cget = __getitem__
    config = configure
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = _absorb
    __truediv__ = __floordiv__ = __enter__ = _absorb

    def __exit__(self, *error: Any) -> None:
        pass


def named_widget(name: str) -> Widget:
    widget = Widget()
    widget._noughts_name = name
    return widget


class Size(int):
    """For a constructor's argument that may be a size, or may be an object."""

    def __getattr__(self, name: str) -> Any:
        return getattr(Widget(), name)


class Unknown:
    """The value of a name whose statement was given up. It can be printed, but decides nothing."""

    def __init__(self, why: str, lacks_module: bool = False) -> None:
        self._noughts_why = why
        self._noughts_error = NoModule if lacks_module else NotLoaded

    def _refuse(self, *others: Any) -> NoReturn:
        raise self._noughts_error(self._noughts_why)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> Any:
        if calling:
            self._refuse()
        return args[0] if len(args) == 1 and isinstance(args[0], types.FunctionType) else self

    def __format__(self, spec: str = "") -> str:
        return "?"

    def __add__(self, other: Any) -> str:
        return "?" + other if isinstance(other, str) else self._refuse()

    def __radd__(self, other: Any) -> str:
        return other + "?" if isinstance(other, str) else self._refuse()

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (Widget,)

    __str__ = __format__
    __bool__ = __eq__ = __ne__ = __lt__ = __gt__ = __le__ = __ge__ = __hash__ = _refuse
    __len__ = __iter__ = __contains__ = __getitem__ = __setitem__ = __index__ = _refuse
    __sub__ = __rsub__ = __mul__ = __rmul__ = __mod__ = __floordiv__ = __neg__ = _refuse


def gui_module(name: str) -> types.ModuleType:
    module = types.ModuleType(name)
    widget = named_widget(name.rpartition(".")[2])
    module.__dict__.update(__getattr__=lambda attribute: getattr(widget, attribute), __path__=[])
    return module


def install() -> None:
    replacements: list[tuple[Any, str, Any]] = [
        (builtins, "input", wait_for_a_person), (sys, "stdin", Terminal()),
        (sys, "stdout", Terminal()), (time, "sleep", lambda seconds: None),
        (os, "system", lambda command: 0), (os, "_exit", sys.exit)]
    for module, name, replacement in replacements:
        setattr(module, name, replacement)
