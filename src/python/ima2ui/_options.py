"""The options of a session, and the headless window that is made from them."""

import contextlib
import math
import numbers
import os
import warnings
from collections.abc import Iterable, Mapping
from ctypes import byref, c_float, c_void_p, pointer, sizeof
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypedDict

from . import _native
from ._native import Text
from ._wire import to_json, utf8

__tracebackhide__ = True


class SdkCatalog(Protocol):
    def to_json(self) -> Mapping[str, Any]: ...


Catalog: TypeAlias = Mapping[str, Any] | str | os.PathLike[str] | SdkCatalog
"""A catalog's JSON Schema, the path of a file that holds one, or a catalog of the agent SDK's."""


class Options(TypedDict, total=False):
    """The keywords of `Session`, `check`, `dump` and `render`."""

    catalogs: Iterable[Catalog]
    """Yours. They come before the three that are built in."""
    strict: bool
    """Rejects whole any message that the official renderer would refuse."""
    width: float
    """480 by default."""
    height: float | None
    """By default, that of the surfaces. With a height, Lists scroll to fit it."""
    scale: float
    """Multiplies every size, the width and the height included."""
    margin: bool
    """Leaves room around the surfaces, within the width and the height. It is on by default, except in `dump`."""
    theme: str | os.PathLike[str]
    """One of "dark", "light", "imgui", "parchment" and "sci-fi", or a skin's file."""
    locale: str
    """A BCP 47 tag, for numbers, dates and plurals. By default en-US."""
    media_folder: str | os.PathLike[str] | None
    """Relative URLs start here, and no file outside it is read. By default, the folder of a source that is a file."""
    allow_remote_media: bool
    """Lets pictures load from any server, which then learns that they are shown."""


def create_window(options: Options) -> c_void_p:
    """The caller destroys it."""
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"There is no option {unknown[0]!r}. The options are {', '.join(Options.__annotations__)}.")
    height = options.get("height")
    client = _native.ClientOptions(
        size=sizeof(_native.ClientOptions),
        flags=flag(options.get("strict", False), "strict") * _native.CLIENT_STRICT,
        locale=Text.of(utf8(options.get("locale", ""), "locale")),
    )
    window = _native.HeadlessOptions(
        size=sizeof(_native.HeadlessOptions),
        width=_size(options["width"], "width") if "width" in options else 0,
        height=0 if height is None else _size(height, "height"),
        scale=_size(options["scale"], "scale") if "scale" in options else 0,
        client=pointer(client),
        look=pointer(_look(options)),
    )
    with contextlib.ExitStack() as handles:
        catalogs = _catalogs(options.get("catalogs", ()), handles)
        client.catalogs = (c_void_p * len(catalogs))(*catalogs)
        client.catalog_count = len(catalogs)
        return _native.call_for_handle("headless_create", byref(window), refusal=ValueError)


def flag(value: object, name: str) -> bool:
    """Refuses what is only truthy, since "false" would turn an option on."""
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return value


def _size(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}.")
    # The library checks the range, but would take 0 for the default.
    if not 0 < c_float(float(value)).value < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value}.")
    return float(value)


def _path(value: object, name: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be a str or a Path, not {type(value).__name__}.")
    # The current folder may change before the library reads it.
    return Path(value).absolute()


def _look(options: Options) -> _native.Look:
    look = _native.Look(size=sizeof(_native.Look))
    if not flag(options.get("margin", True), "margin"):
        look.flags |= _native.LOOK_NO_MARGIN
    if flag(options.get("allow_remote_media", False), "allow_remote_media"):
        look.flags |= _native.LOOK_ALLOW_REMOTE_MEDIA

    theme = options.get("theme", "dark")
    if isinstance(theme, str) and theme in _native.THEMES:
        look.theme = _native.THEMES[theme]
    elif isinstance(theme, str) and theme in _native.SKINS:
        look.skin = Text.of(theme.encode())
    elif (file := _path(theme, "theme")).is_file():
        look.skin = Text.of(utf8(str(file), "theme"))
    else:
        names = ", ".join([*_native.THEMES, *_native.SKINS])
        raise ValueError(f"theme takes {names} or a skin's file, and there is no file {os.fspath(theme)!r}.")

    if (given := options.get("media_folder")) is not None:
        folder = _path(given, "media_folder")
        if given == "" or not folder.is_dir():
            raise ValueError(f"media_folder must be a folder, and there is no folder {os.fspath(given)!r}.")
        look.media_folder = Text.of(utf8(str(folder), "media_folder"))
    return look


def _catalogs(given: Iterable[Catalog], handles: contextlib.ExitStack) -> list[c_void_p]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise TypeError("catalogs must be a list, even of one catalog.")

    def keep(handle: c_void_p) -> c_void_p:
        handles.callback(_native.call, "catalog_destroy", handle)
        return handle

    catalogs = []
    for index, catalog in enumerate(given):
        name = f"catalogs[{index}]"
        handle, remarks = _from_schema(_schema_of(catalog, name), name)
        catalogs.append(keep(handle))
        for remark in remarks:
            warnings.warn(f"{name}: {remark}", stacklevel=4)
    return catalogs + [keep(_native.call_for_handle("catalog_built_in", which)) for which in _native.BUILT_IN_CATALOGS]


def _schema_of(catalog: Catalog, name: str) -> bytes:
    if isinstance(catalog, str | os.PathLike):
        return Path(catalog).read_bytes()
    if isinstance(catalog, Mapping):
        return to_json(catalog, name)
    if hasattr(catalog, "to_json"):
        return to_json(catalog.to_json(), name)
    raise TypeError(f"{name} must be a dict, a path or a catalog of the agent SDK's, not {type(catalog).__name__}.")


def _from_schema(schema: bytes, name: str) -> tuple[c_void_p, list[str]]:
    """Also gives what the library says of keywords that it does not enforce."""
    remarks: list[str] = []
    listen = _native.DiagnosticCallback(lambda _, warning: remarks.append(str(warning.contents.message)))
    try:
        handle = _native.call_for_handle("catalog_from_schema", Text.of(schema), listen, None, refusal=ValueError)
    except ValueError as error:
        raise ValueError(f"{name} is not a catalog. {error}") from None
    return handle, remarks
