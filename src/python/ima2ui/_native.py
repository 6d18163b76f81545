"""The part of ima2ui.h that the package uses, for ctypes."""

import ctypes
import functools
import sys
from ctypes import POINTER, byref, c_char, c_float, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

from ._errors import Error

# pytest then shows a failure at the caller's line.
__tracebackhide__ = True

OK, ERROR_ARGUMENT, ERROR_REFUSED = 0, 2, 3
BUILT_IN_CATALOGS = (0, 1, 2)
THEMES = {"dark": 0, "light": 1, "imgui": 2}
SKINS = ("parchment", "sci-fi")
CLIENT_STRICT = 1 << 0
LOOK_NO_MARGIN = 1 << 0
LOOK_ALLOW_REMOTE_MEDIA = 1 << 1
DUMP_LAYOUT = 1 << 0


class Text(ctypes.Structure):
    _fields_ = (("data", POINTER(c_char)), ("length", c_size_t))

    @classmethod
    def of(cls, data: bytes) -> "Text":
        """It keeps a copy of the bytes alive, and so does a struct that it is put in."""
        return cls(ctypes.create_string_buffer(data), len(data))

    def __bytes__(self) -> bytes:
        return ctypes.string_at(self.data, self.length)

    def __str__(self) -> str:
        return bytes(self).decode(errors="replace")


class Diagnostic(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("severity", c_int32),
        ("code", Text),
        ("message", Text),
        ("surface_id", Text),
        ("path", Text),
        ("line", c_uint64),
    )


DiagnosticCallback = ctypes.CFUNCTYPE(None, c_void_p, POINTER(Diagnostic))


class ClientOptions(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("catalogs", POINTER(c_void_p)),
        ("catalog_count", c_size_t),
        ("locale", Text),
        ("on_message", c_void_p),
        ("on_diagnostic", c_void_p),
        ("on_prose", c_void_p),
        ("open_url", c_void_p),
        ("user", c_void_p),
    )


class Counters(ctypes.Structure):
    _fields_ = (("size", c_uint32), ("messages", c_uint64), ("errors", c_uint64), ("queued_bytes", c_uint64))


class Look(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("theme", c_int32),
        ("skin", Text),
        ("skin_json", Text),
        ("media_folder", Text),
        ("resource_folder", Text),
    )


class HeadlessOptions(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("width", c_float),
        ("height", c_float),
        ("scale", c_float),
        ("client", POINTER(ClientOptions)),
        ("look", POINTER(Look)),
    )


_PARAMETERS: dict[str, tuple[type, ...]] = {
    "catalog_built_in": (c_int32, POINTER(c_void_p)),
    "catalog_from_schema": (Text, DiagnosticCallback, c_void_p, POINTER(c_void_p)),
    "catalog_destroy": (c_void_p,),
    "client_surfaces": (c_void_p, POINTER(Text)),
    "client_read": (c_void_p, Text, Text, POINTER(Text)),
    "client_write": (c_void_p, Text, Text, Text),
    "client_counters": (c_void_p, POINTER(Counters)),
    "headless_create": (POINTER(HeadlessOptions), POINTER(c_void_p)),
    "headless_destroy": (c_void_p,),
    "headless_client": (c_void_p, POINTER(c_void_p)),
    "headless_load": (c_void_p, Text),
    "headless_finish": (c_void_p,),
    "headless_step": (c_void_p, Text),
    "headless_dump": (c_void_p, c_uint32, POINTER(Text)),
    "headless_problems": (c_void_p, POINTER(Text)),
    "headless_outbound": (c_void_p, POINTER(Text)),
    "headless_png": (c_void_p, POINTER(Text)),
}


@functools.cache
def _library() -> ctypes.CDLL:
    name = {"win32": "bin/ima2ui_c.dll", "darwin": "lib/libima2ui_c.dylib"}.get(sys.platform, "lib/libima2ui_c.so")
    try:
        library = ctypes.CDLL(str(Path(__file__).parent / name))
    except OSError as error:
        raise Error(f"Cannot load the C library, which `pip install` puts into the package: {error}") from None
    library.ima2ui_last_error.restype = Text
    for function, parameters in _PARAMETERS.items():
        getattr(library, f"ima2ui_{function}").argtypes = parameters
    return library


def call(function: str, *arguments: object, refusal: type[Exception] = Error) -> None:
    """Calls ima2ui_<function>. If that fails, it raises with the library's sentence."""
    status = getattr(_library(), f"ima2ui_{function}")(*arguments)
    if status != OK:
        kinds: dict[int, type[Exception]] = {ERROR_ARGUMENT: ValueError, ERROR_REFUSED: refusal}
        raise kinds.get(status, Error)(str(_library().ima2ui_last_error()))


def call_for_bytes(function: str, *arguments: object) -> bytes:
    """For a function whose last parameter receives text."""
    text = Text()
    call(function, *arguments, byref(text))
    return bytes(text)


def call_for_handle(function: str, *arguments: object, refusal: type[Exception] = Error) -> c_void_p:
    """For a function whose last parameter receives a handle."""
    handle = c_void_p()
    call(function, *arguments, byref(handle), refusal=refusal)
    return handle
