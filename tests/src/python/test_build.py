"""What pip is told when the package cannot be built, and what a wheel holds."""

import importlib.metadata
import os
import subprocess
import sys

import pytest

from streams import CHECKOUT


@pytest.mark.parametrize(
    ("hook", "words"), [("build_editable", "without -e"), ("build_wheel", "has no lib/libima2ui_c.so")]
)
def test_a_build_that_cannot_work_is_refused(hook, words, tmp_path):
    command = [sys.executable, "-B", "-c", f"import hatchling.build; hatchling.build.{hook}({str(tmp_path)!r})"]
    environment = {**os.environ, "IMA2UI_LIBRARY": str(tmp_path)}
    ended = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True, check=False)
    assert ended.returncode != 0
    assert words in ended.stderr


def test_the_wheel_is_typed_has_its_licences_and_needs_no_other():
    installed = importlib.metadata.distribution("ima2ui")
    files = [str(file) for file in installed.files]
    assert "ima2ui/py.typed" in files
    assert any(file.startswith("ima2ui/share/doc/ima2ui/licenses/") for file in files)
    assert "Tag: py3-none-linux_" in installed.read_text("WHEEL")
    assert not installed.requires
