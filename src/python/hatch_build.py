"""Puts the C library, with its fonts and skins, into the wheel."""

import contextlib
import importlib.util
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY = Path({"win32": "bin/ima2ui_c.dll", "darwin": "lib/libima2ui_c.dylib"}.get(sys.platform, "lib/libima2ui_c.so"))


def remove_own_bytecode() -> None:
    """Python has written it into the checkout before any line of this file could forbid that."""
    cached = Path(importlib.util.cache_from_source(__file__))
    with contextlib.suppress(OSError):
        cached.unlink()
        cached.parent.rmdir()


def build_library(checkout: Path, folder: Path) -> None:
    if sys.platform != "linux":
        raise SystemExit("Outside Linux, build the C library first and set IMA2UI_LIBRARY. See docs/python.md.")
    # conda is a Python program too, and would not find its own modules with pip's settings.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PIP_BUILD_"))}
    if subprocess.run(["bash", checkout / "run", "library", folder], env=environment, check=False).returncode != 0:
        raise SystemExit("./run library could not build the C library. The lines above say why.")


class LibraryHook(BuildHookInterface[Any]):
    scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        remove_own_bytecode()
        if version == "editable":
            raise SystemExit("ima2ui keeps its C library inside the installed package, so install it without -e.")
        if given := os.environ.get("IMA2UI_LIBRARY"):
            folder = Path(self.root, given).resolve()
        else:
            self.scratch = tempfile.TemporaryDirectory(prefix="ima2ui-")
            folder = Path(self.scratch.name, "library")
            build_library(Path(self.root), folder)
        for needed in (LIBRARY, Path("share/ima2ui/fonts")):
            if not (folder / needed).exists():
                raise SystemExit(f"The C library's folder {folder} has no {needed}. See docs/python.md.")

        for name in (LIBRARY.parent.name, "share"):
            build_data["force_include"][str(folder / name)] = f"ima2ui/{name}"
        build_data["pure_python"] = False
        # ctypes ties it to no version of Python.
        build_data["tag"] = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.scratch:
            self.scratch.cleanup()
