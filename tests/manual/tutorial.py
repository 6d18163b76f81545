"""Follows a tutorial as its reader would. A block's note says what to do with it:

file=NAME   adds it to that file, or if it is a diff changes the file
output      is in what the last commands printed
fails       its commands end with an error
window      its command opens a window, and is left to the test
"""

import contextlib
import os
import shutil
import subprocess
import time

import pytest

from pages import CHECKOUT, blocks


def follow(name, folder, environment, done_already):
    """`done_already` has the commands for which the test has a stand-in. Gives the commands that open windows."""
    windows, printed, written = [], "", set()
    for block in blocks(CHECKOUT / f"docs/tutorials/{name}.md"):
        if block.note.startswith("file="):
            written.add(write(folder / block.note.removeprefix("file="), block))
        elif block.note == "output":
            assert block.text.strip() in printed
        elif block.note == "window":
            windows.append(block.text.strip())
        else:
            assert block.language == "sh"
            script = "\n".join(line for line in block.text.splitlines() if line not in done_already)
            done = subprocess.run(
                ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True, check=False
            )
            printed = done.stdout + done.stderr
            assert (done.returncode != 0) == (block.note == "fails"), printed

    finished = CHECKOUT / "samples/tutorials" / name
    assert {path.name: path.read_text().split() for path in written} == {
        path.name: path.read_text().split() for path in finished.iterdir() if path.is_file()
    }
    return windows


def write(path, block):
    old = path.read_text() if path.exists() else ""
    if block.language == "diff":
        before, after = (line[1:] for line in block.text.splitlines())
        assert before in old
        path.write_text(old.replace(before, after))
    else:
        path.write_text(old + block.text)
    return path


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Window:
    """A program on a display of its own. Xvfb keeps the screen in a file, from which pixels are read."""

    def __init__(self, folder, environment, title):
        self.folder, self.environment = folder, environment
        eventually(lambda: self.xdotool("search", "--onlyvisible", "--name", title))
        self.xdotool("mousemove", 5, 470)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False).stdout

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "sleep", 0.2, "click", 1)

    def color(self, x, y):
        screen = (self.folder / "Xvfb_screen0").read_bytes()
        blue, green, red, _ = screen[-800 * 480 * 4 :][(y * 800 + x) * 4 :][:4]
        return red, green, blue

    def printed(self):
        return (self.folder / "printed.txt").read_text()


@contextlib.contextmanager
def window(command, title, folder, environment):
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        pytest.skip("Xvfb or xdotool is not installed.")
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x480x24", "-fbdir", folder]
    with running(server, stdout=subprocess.PIPE) as display, (folder / "printed.txt").open("w") as printed:
        number = {"DISPLAY": ":" + display.stdout.readline().strip()}
        with running(command.split(), cwd=folder, env=environment | number, stdout=printed):
            yield Window(folder, os.environ | number, title)
