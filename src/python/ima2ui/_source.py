"""All that an agent may give, as streams of bytes for the library."""

import dataclasses
import enum
import inspect
import itertools
import os
import re
from collections.abc import AsyncIterable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._wire import is_object, to_json, utf8


class TextPart(Protocol):
    @property
    def text(self) -> str: ...


class A2uiPart(Protocol):
    @property
    def a2ui(self) -> Iterable[object]: ...


class PydanticModel(Protocol):
    def model_dump(self) -> object: ...


class ProtobufMessage(Protocol):
    def ListFields(self) -> object: ...


Source: TypeAlias = (
    str
    | bytes
    | os.PathLike[str]
    | Mapping[str, Any]
    | TextPart
    | A2uiPart
    | PydanticModel
    | ProtobufMessage
    | Iterable[object]
)
"""Text, a file, a message, a part of the agent SDK's or of A2A's, or any number of those."""


class Kind(enum.Enum):
    TEXT = enum.auto()
    OBJECT = enum.auto()
    FILE = enum.auto()


class Piece(NamedTuple):
    kind: Kind
    data: bytes


def pieces_of(source: Source) -> list[Piece]:
    """Reads all of the source at once, so that a bad item leaves nothing half posted."""
    try:
        return list(_walk(source))
    except RecursionError:
        raise ValueError("The source contains itself, or is nested too deeply.") from None


def streams_of(pieces: Iterable[Piece]) -> Iterator[bytes]:
    """The library tells a stream's form by its content, so text, objects and each file go to it apart."""
    for kind, run in itertools.groupby(pieces, lambda piece: piece.kind):
        parts = [piece.data for piece in run]
        yield from parts if kind is Kind.FILE else [b"".join(parts)]


def file_name_in(pieces: list[Piece]) -> str | None:
    """The name of a file, if the pieces are nothing but that."""
    if len(pieces) != 1 or pieces[0].kind is not Kind.TEXT or len(pieces[0].data) > 4096:
        return None
    text = pieces[0].data.decode(errors="replace")
    return text if re.fullmatch(r"[^\s{\[<]+\.(jsonl?|sse|txt)", text) or os.path.isfile(text) else None


def _walk(source: Any) -> Iterator[Piece]:
    if isinstance(source, str):
        yield Piece(Kind.TEXT, utf8(source, "The source"))
    elif isinstance(source, bytes | bytearray | memoryview):
        yield Piece(Kind.TEXT, bytes(source))
    elif isinstance(source, os.PathLike):
        yield Piece(Kind.FILE, Path(os.fsdecode(source)).read_bytes())
    elif is_object(source):
        yield Piece(Kind.OBJECT, to_json(source, "A message") + b"\n")
    elif _fields_of(source) == ["a2ui"]:
        yield from _walk(source.a2ui)
    elif _fields_of(source) == ["text"]:
        # As A2A writes words, so that they need not part the messages around them into several streams.
        yield from _walk({"text": source.text})
    elif isinstance(source, AsyncIterable) or inspect.isawaitable(source):
        raise TypeError("The source is asynchronous. Await it, or post each of its items in an `async for`.")
    elif isinstance(source, Iterable) and not isinstance(source, set | frozenset):
        for item in source:
            yield from _walk(item)
    else:
        raise TypeError(
            f"A source is text, a Path, a message, a part or a list of those, and not {type(source).__name__}."
        )


def _fields_of(value: object) -> list[str]:
    """The agent SDK's parts are dataclasses with one field each."""
    kind = type(value)
    return [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
