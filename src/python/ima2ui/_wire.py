"""Python's values as the UTF-8 and the JSON that the library reads.

Other packages' objects are told by their members, so that none of those packages has to be installed.
"""

import importlib
import json
from collections.abc import Mapping
from typing import Any


def utf8(text: str, what: str) -> bytes:
    """`what` names the text in an error."""
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}.")
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"{what} has the lone surrogate {text[error.start]!r}, which UTF-8 cannot hold.") from None


def to_json(value: object, what: str) -> bytes:
    """Gives one line. `what` names the value in an error."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain)
    except TypeError as error:
        raise TypeError(f"{what} cannot be written as JSON: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{what} cannot be written as JSON: {error}") from None
    return utf8(text, what)


def is_object(value: object) -> bool:
    """Whether it becomes a JSON object: a mapping, a pydantic model or a protobuf message."""
    return isinstance(value, Mapping) or _is_pydantic(value) or _is_protobuf(value)


def _is_pydantic(value: object) -> bool:
    return hasattr(type(value), "model_dump")


def _is_protobuf(value: object) -> bool:
    return hasattr(type(value), "DESCRIPTOR") and hasattr(type(value), "ListFields")


def _plain(value: Any) -> object:
    if _is_protobuf(value):
        # Whoever has such a message has protobuf.
        return importlib.import_module("google.protobuf.json_format").MessageToDict(value)
    if _is_pydantic(value):
        return _from_pydantic(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds an object of the type {type(value).__name__}.")


def _from_pydantic(model: Any) -> object:
    # A null that was set means something in A2UI, and one that is only a default does not.
    members = model.model_dump(mode="json", by_alias=True, exclude_unset=True)
    # Each of the SDK's messages has its version as a default. On the wire all have it but those of v0.8.
    version = getattr(model, "version", None)
    if version == "v0.8":
        members.pop("version", None)
    elif isinstance(version, str):
        members["version"] = version
    return members
