"""An agent's UI in a window that needs no display."""

from __future__ import annotations

import json
import os
import weakref
from collections.abc import Mapping, Sequence
from ctypes import byref, c_void_p, sizeof
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import StepError
from ._native import Text
from ._options import Options, create_window, flag
from ._results import Action, Picture, Problem, Severity
from ._source import Piece, Source, file_name_in, pieces_of, streams_of
from ._wire import to_json, utf8

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

__tracebackhide__ = True


class Session:
    """Takes what an agent sends, acts as a user would, and tells what came of it.

    Use it from one thread at a time. It is freed by `close`, by the end of a `with`, or with its last reference.
    """

    __module__ = "ima2ui"

    def __init__(self, source: Source = (), **options: Unpack[Options]) -> None:
        """Posts `source`, if there is one."""
        self._pending: list[Piece] = pieces_of(source)
        # A pipe has no folder, and that of /dev/stdin is not /dev.
        if options.get("media_folder") is None and isinstance(source, os.PathLike) and os.path.isfile(source):
            options["media_folder"] = Path(os.fsdecode(source)).resolve().parent
        self._handle = create_window(options)
        self._destroy = weakref.finalize(self, _native.call, "headless_destroy", self._handle)

    def close(self) -> None:
        """Frees the window. Closing it again does nothing."""
        self._destroy()

    def __enter__(self) -> Self:
        self._require_open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The agent

    def post(self, source: Source) -> None:
        """Takes the next of what the agent sends: a whole reply, or a piece of one that is cut anywhere."""
        self._require_open()
        self._pending += pieces_of(source)

    def finish(self) -> None:
        """Plays what was posted and ends the agent's turn. Each call that acts or asks does this first."""
        self._require_open()
        pieces, self._pending = self._pending, []
        if not pieces:
            return
        for stream in streams_of(pieces):
            _native.call("headless_load", self._handle, Text.of(stream))
        _native.call("headless_finish", self._handle)
        if (name := file_name_in(pieces)) and self._is_blank():
            raise ValueError(f"A str is the stream itself, and {name!r} holds no A2UI message. For a file, use a Path.")

    # The user

    def click(
        self,
        component: str,
        *,
        scope: str | None = None,
        tab: int | None = None,
        option: int | None = None,
        day: int | None = None,
    ) -> None:
        """Clicks the component with that id, or its `tab` or `option`, from 0, or a `day` of its calendar.

        `scope` picks a row of a template, such as "/items/0".
        """
        self.step({"click": component, **_given(scope=scope, tab=tab, option=option, day=day)})

    def type(self, component: str, text: str, *, scope: str | None = None) -> None:
        """Replaces a field's text, by typing."""
        self.step({"type": component, "text": text, **_given(scope=scope)})

    def set(self, component: str, value: object, *, scope: str | None = None) -> None:
        """Gives an input a value, as if the user had."""
        self.step({"set": component, "value": value, **_given(scope=scope)})

    def step(self, step: Mapping[str, object]) -> None:
        """Plays a step or checks an expectation as a test's file has it, such as {"click": "save"}."""
        if not isinstance(step, Mapping):
            raise TypeError(f"A step must be a dict, not {step.__class__.__name__}.")
        written = Text.of(to_json(step, "The step"))
        try:
            _native.call("headless_step", self._window(), written, refusal=StepError)
        except StepError as failure:
            # An error in the agent's messages is often the cause.
            errors = [one.message for one in self.problems() if one.severity is Severity.ERROR][:3]
            raise StepError("\nThe agent's messages have an error: ".join([str(failure), *errors])) from None

    # Expectations

    def expect(
        self,
        component: str,
        *,
        shown: str | None = None,
        contains: str | None = None,
        value: object = ...,
        props: Mapping[str, object] | None = None,
        enabled: bool | None = None,
        failed_checks: Sequence[str] | None = None,
        count: int | None = None,
        exists: bool | None = None,
        scope: str | None = None,
        surface: str | None = None,
    ) -> None:
        """Raises StepError unless a surface has that component, and all that is given holds for it.

        `shown` is all the text of it and of what it holds, a line for each, and `contains` is a part of that.
        """
        what = _given(shown=shown, contains=contains, props=props, enabled=enabled, failedChecks=failed_checks)
        which = _given(count=count, exists=exists, scope=scope, surface=surface)
        self.step({"expect": component, **what, **which, **_value(value)})

    def expect_data(
        self, path: str, value: object = ..., *, exists: bool | None = None, surface: str | None = None
    ) -> None:
        """Raises StepError unless a data model has that value at the path. Without a value, any will do."""
        self.step({"expectData": path, **_value(value), **_given(exists=exists, surface=surface)})

    def expect_action(
        self,
        name: str,
        context: Mapping[str, object] | None = None,
        *,
        exists: bool | None = None,
        surface: str | None = None,
    ) -> None:
        """Raises StepError unless that action was sent after the last one that was expected.

        Only the members of the context that are given are compared.
        """
        self.step({"expectAction": name, **_given(context=context, exists=exists, surface=surface)})

    # Results

    def problems(self) -> list[Problem]:
        """All errors, warnings and hints so far."""
        return [
            Problem(Severity(one["severity"]), one["message"], one["code"], one["line"], one["surfaceId"], one["path"])
            for one in json.loads(_native.call_for_bytes("headless_problems", self._window()))
        ]

    def outbound(self) -> list[dict[str, Any]]:
        """All messages for the agent so far, as they go on the wire: actions, errors and calls."""
        return list(json.loads(_native.call_for_bytes("headless_outbound", self._window())))

    def actions(self) -> list[Action]:
        """The actions among the outbound messages."""
        return [
            Action(body["name"], body.get("context", {}), body["surfaceId"], message)
            for message in self.outbound()
            if (body := message.get("action") or message.get("userAction"))
        ]

    def surfaces(self) -> list[str]:
        """The ids of the surfaces, in the order of their creation."""
        return list(json.loads(_native.call_for_bytes("client_surfaces", self._client())))

    def dump(self, layout: bool = False) -> dict[str, Any]:
        """The resolved state. With `layout`, each node that is laid out has its "rect"."""
        flags = flag(layout, "layout") * _native.DUMP_LAYOUT
        return dict(json.loads(_native.call_for_bytes("headless_dump", self._window(), flags)))

    def render(self) -> Picture:
        """Draws the surfaces as they are now."""
        return Picture(_native.call_for_bytes("headless_png", self._window()))

    def _repr_png_(self) -> bytes | None:
        return self.render().png if self._destroy.alive else None

    # The data model

    def read(self, path: str = "/", *, surface: str | None = None) -> Any:
        """The value at a path of a data model, or a KeyError. `surface` is needed if there are several."""
        found = _native.call_for_bytes("client_read", self._client(), *self._place(surface, path))
        if not found:
            raise KeyError(path)
        return json.loads(found)

    def write(self, path: str, value: object, *, surface: str | None = None) -> None:
        """Changes a data model, as the host of the UI may. `surface` is needed if there are several."""
        written = Text.of(to_json(value, "The value"))
        _native.call("client_write", self._client(), *self._place(surface, path), written, refusal=ValueError)

    def _place(self, surface: str | None, path: str) -> tuple[Text, Text]:
        surfaces = self.surfaces()
        if surface is None:
            if len(surfaces) != 1:
                raise ValueError(f"Without `surface` there must be just one, but the surfaces are {surfaces}.")
            surface = surfaces[0]
        place = Text.of(utf8(surface, "surface")), Text.of(utf8(path, "path"))
        if surface not in surfaces:
            raise ValueError(f"There is no surface {surface!r}. The surfaces are {surfaces}.")
        return place

    def _is_blank(self) -> bool:
        """Whether nothing that was posted has been a message or a problem."""
        counters = _native.Counters(size=sizeof(_native.Counters))
        _native.call("client_counters", self._client(), byref(counters))
        return counters.messages == 0 and not self.surfaces() and not self.problems()

    def _window(self) -> c_void_p:
        self.finish()
        return self._handle

    def _client(self) -> c_void_p:
        return _native.call_for_handle("headless_client", self._window())

    def _require_open(self) -> None:
        if not self._destroy.alive:
            raise ValueError("The session is closed.")


def _given(**members: object) -> dict[str, object]:
    return {name: value for name, value in members.items() if value is not None}


def _value(value: object) -> dict[str, object]:
    """None is JSON's null, so `...` stands for no value."""
    return {} if value is ... else {"value": value}
