"""Sends user code's writes to the shadow folder. It reads its owner's files until it has its own.

The process runs in the shadow of the file's folder, so relative writes that do not pass through
Python land there too.
"""

from __future__ import annotations

import builtins
import contextlib
import errno
import io
import os
from typing import Any, Callable

real = dict(vars(os), open_file=io.open)


def exists(path: str) -> bool:
    return bool(real["access"](path, os.F_OK))


class Shadow:
    def __init__(self, root: str, start: str) -> None:
        self._root = root
        self._start = start  # Where the command was run.
        self._removed: set[str] = set()

    def _original(self, path: Any) -> str | None:
        """The owner's name for a path, or None if it is not one of the owner's."""
        if not isinstance(path, (str, bytes, os.PathLike)):
            return None
        full = os.path.abspath(os.fsdecode(path))
        if (full + "/").startswith(self._root + "/"):
            full = full[len(self._root):] or "/"
        elif full.startswith(("/dev/", "/proc/", os.path.dirname(self._root) + "/")):
            return None
        return full

    def to_read(self, path: Any) -> Any:
        original = self._original(path)
        if original is None:
            return path
        if original in self._removed or exists(self._root + original):
            return self._root + original
        from_start = os.path.join(self._start, os.fsdecode(path))
        return from_start if not exists(original) and exists(from_start) else original

    def to_write(self, path: Any, keep: bool = True) -> Any:
        original = self._original(path)
        if original is None:
            return path
        source, copy = self.to_read(path), self._root + original
        if exists(os.path.dirname(original)):
            self._make_folder(os.path.dirname(copy))
        if keep and source != copy and exists(source):
            if os.path.isdir(source):
                self._make_folder(copy)
            else:
                with real["open_file"](source, "rb") as old, real["open_file"](copy, "wb") as new:
                    new.writelines(old)
        return copy

    def to_remove(self, path: Any) -> Any:
        copy = self.to_write(path)
        self._removed.add(self._original(path) or "")
        return copy

    def _make_folder(self, path: str) -> None:
        if not exists(path):
            self._make_folder(os.path.dirname(path))
            real["mkdir"](path)

    def open_file(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        path = self.to_write(file, "w" not in mode) if set(mode) & set("wax+") else None
        return real["open_file"](path or self.to_read(file), mode, *args, **options)

    def open(self, path: Any, flags: int, *args: Any, **options: Any) -> Any:
        writes = flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC)
        opener = (redirected(real["open"], self.to_write) if writes
                  else redirected(real["open"], self.to_read))
        return opener(path, flags, *args, **options)

    def listdir(self, path: Any = ".") -> list[str]:
        original = self._original(path)
        names = set(real["listdir"](self.to_read(path)))
        if original is not None and exists(original):
            names.update(name for name in real["listdir"](original)
                         if os.path.join(original, name) not in self._removed)
        return sorted(names)

    def to_scan(self, path: Any) -> Any:
        original = self._original(path)
        return original if original is not None and exists(original) else self.to_read(path)


def redirected(function: Callable[..., Any], *maps: Callable[[Any], Any]) -> Callable[..., Any]:
    """The function, with its first arguments mapped."""

    def call(*args: Any, **options: Any) -> Any:
        if any(name.endswith("dir_fd") and value is not None for name, value in options.items()):
            raise OSError(errno.ENOTSUP, "noughts does not follow a folder's descriptor")
        for names in (("path", "src", "database"), ("dst",))[len(args):len(maps)]:
            args += (next((options.pop(name) for name in names if name in options), "."),)
        return function(*(to(arg) for to, arg in zip(maps, args)), *args[len(maps):], **options)

    return call


def install(root: str, start: str) -> None:
    shadow = Shadow(root, start)
    table: list[tuple[str, list[Callable[[Any], Any]]]] = [
        ("stat lstat access", [shadow.to_read]),
        ("scandir", [shadow.to_scan]),
        ("mkdir chdir chmod utime truncate", [shadow.to_write]),
        ("remove unlink rmdir", [shadow.to_remove]),
        ("rename replace", [shadow.to_remove, shadow.to_write]),
        ("link symlink", [shadow.to_write, shadow.to_write]),
    ]
    for names, maps in table:
        for name in names.split():
            setattr(os, name, redirected(real[name], *maps))
    for module, name, method in ((builtins, "open", shadow.open_file), (os, "open", shadow.open),
                                 (io, "open", shadow.open_file), (os, "listdir", shadow.listdir)):
        setattr(module, name, method)
    with contextlib.suppress(ImportError):
        import sqlite3

        def database(path: Any) -> Any:
            return path if path in ("", ":memory:") else shadow.to_write(path)

        setattr(sqlite3, "connect", redirected(sqlite3.connect, database))
