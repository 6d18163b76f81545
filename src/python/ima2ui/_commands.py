"""What the program's commands of the same names do."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._options import Options
from ._results import Picture, Problem
from ._session import Session
from ._source import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

__tracebackhide__ = True


def check(source: Source, **options: Unpack[Options]) -> list[Problem]:
    """The errors, warnings and hints of a stream or a model's reply."""
    with _played(source, options) as session:
        return session.problems()


def dump(source: Source, layout: bool = False, **options: Unpack[Options]) -> dict[str, Any]:
    """The resolved state. With `layout`, each node that is laid out has its "rect"."""
    options.setdefault("margin", False)
    with _played(source, options) as session:
        return session.dump(layout)


def render(source: Source, **options: Unpack[Options]) -> Picture:
    """Draws the surfaces."""
    with _played(source, options) as session:
        return session.render()


@contextlib.contextmanager
def _played(source: Source, options: Options) -> Iterator[Session]:
    with Session(source, **options) as session:
        # Or else a reply with no UI in it would pass for a faultless one.
        if session._is_blank():
            raise ValueError("The source holds no A2UI message.")
        yield session
