"""The library's errors."""
from __future__ import annotations

# By the number of an absl::StatusCode.
AMBIGUOUS = 9
_KINDS = {3: "invalid", 4: "out of time", 5: "not found", 8: "out of memory", 11: "too large",
          AMBIGUOUS: "ambiguous", 12: "unsupported", 14: "unreadable", 15: "damaged"}


class Error(ValueError):
    """A job that could not be done. Test its `kind`, as the words of its message may change."""

    def __init__(self, message: str, code: int = 3) -> None:
        super().__init__(message)
        self.kind = _KINDS.get(code, "invalid")
