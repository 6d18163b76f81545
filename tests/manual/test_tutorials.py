"""The tutorials in C++, from an empty folder. That in Python is with the package's tests."""

import os
import subprocess

import pytest

from pages import CHECKOUT
from tutorial import eventually, follow, window

OPENS_THE_SHELL = ["ima2ui/run shell"]


@pytest.fixture(scope="module")
def shell():
    """The variables that `./run shell` sets, for a user who had no toolchain."""
    own = {"PATH": os.defpath, "HOME": os.environ.get("HOME", "")}
    listing = subprocess.check_output([CHECKOUT / "run", "shell", "env", "-0"], env=own, text=True)
    return dict(entry.split("=", 1) for entry in listing.split("\0") if entry)


def test_the_assistant(tmp_path, shell):
    (tmp_path / "ima2ui").symlink_to(CHECKOUT)
    [command] = follow("assistant", tmp_path, shell, OPENS_THE_SHELL)
    with window(command, "Lamp editor", tmp_path, shell) as editor:

        def lit():
            return [side for side, x in (("right", 340), ("left", 100)) if editor.color(x, 240)[0] > 150]

        eventually(lambda: editor.color(220, 240) == (255, 255, 255))
        editor.click(550, 452)
        editor.xdotool("sleep", 0.2, "type", "More light")
        editor.xdotool("key", "Return")
        eventually(lambda: editor.color(468, 218)[2] > 200)
        assert lit() == []
        editor.click(489, 218)
        eventually(lambda: lit() == ["right"])

        eventually(lambda: editor.color(465, 161)[2] > 150)
        editor.xdotool("mousemove", 500, 161, "sleep", 0.2, "mousedown", 1, "sleep", 0.2, "mousemove", 620, 161)
        eventually(lambda: lit() == ["left"])
        editor.xdotool("mouseup", 1)

        editor.click(476, 47)
        eventually(lambda: lit() == ["right"])
        editor.click(476, 47)
        eventually(lambda: lit() == [])


def test_the_overlay(tmp_path, shell):
    (tmp_path / "ima2ui").symlink_to(CHECKOUT)
    [command] = follow("overlay", tmp_path, shell, OPENS_THE_SHELL)
    with window(command, "Runner", tmp_path, shell) as game:

        def has_bar(x, color):
            return all(abs(seen - wanted) < 30 for seen, wanted in zip(game.color(x, 50), color, strict=True))

        red, blue = (0x8C, 0x2A, 0x20), (0x2B, 0x5A, 0x8C)
        eventually(lambda: has_bar(220, red))
        game.xdotool("keydown", "Left")
        eventually(lambda: not has_bar(220, red))
        game.xdotool("keyup", "Left")

        skin = tmp_path / "skin.json"
        skin.write_text(skin.read_text().replace("#8C2A20", "#2B5A8C"))
        eventually(lambda: has_bar(40, blue))

        game.xdotool("key", "F1")
        eventually(lambda: game.color(400, 205)[0] > 150)
        game.xdotool("key", "--delay", 300, "space", "Down", "space")
        eventually(lambda: '"context":{"tiring":true}' in game.printed())
        eventually(lambda: game.color(400, 205)[0] < 100)
