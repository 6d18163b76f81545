"""The values that the package gives."""

import enum
import os
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class Severity(str, enum.Enum):
    """An error could not be applied. A warning was understood all the same. An info is a hint."""

    ERROR = "error"
    WARNING = "warning"
    INFO = "info"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Problem:
    """A fault of a stream, with a sentence that says how to mend it."""

    severity: Severity
    message: str
    code: str
    """Such as "VALIDATION_FAILED"."""
    line: int
    """From 1, or 0 if it has none. Each message or part that was posted as an object counts as a line."""
    surface_id: str
    path: str
    """A JSON Pointer into the message's body."""

    def __str__(self) -> str:
        line = f"line {self.line}: " if self.line else ""
        path = f" (at {self.path})" if self.path else ""
        return f"{line}{self.severity}: {self.message}{path}"


@dataclass(frozen=True)
class Action:
    """An event that the UI has sent to the agent."""

    name: str
    context: dict[str, Any]
    surface_id: str
    message: dict[str, Any]
    """The whole message as it goes on the wire, to hand to the agent."""


@dataclass(frozen=True, repr=False)
class Picture:
    """The surfaces as drawn. Jupyter shows it."""

    png: bytes

    @property
    def width(self) -> int:
        return self._side(16)

    @property
    def height(self) -> int:
        return self._side(20)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a PNG file."""
        Path(path).write_bytes(self.png)

    def _side(self, offset: int) -> int:
        # Every PNG file starts with its header chunk, so the sides have fixed places.
        return int(struct.unpack_from(">I", self.png, offset)[0])

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<ima2ui.Picture {self.width} x {self.height}>"
