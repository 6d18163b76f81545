"""The examples of docs/python.md and the tutorial run as they are written."""

import os
import re
import sys
from pathlib import Path

import ima2ui
from streams import CHECKOUT, REPLY
from tutorial import follow

MANUAL = (CHECKOUT / "docs/python.md").read_text()


def test_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"reply": REPLY}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, names)  # noqa: S102
    assert names["root"]["rect"][2] == 480
    assert ima2ui.Picture((tmp_path / "form.png").read_bytes()).width == 960


def test_the_tutorial(tmp_path):
    # This Python has the package already, and the test's folder stands in for the reader's.
    set_up = [
        "python3 -m venv venv",
        ". venv/bin/activate",
        "pip install ./ima2ui pytest",
        "mkdir spawner",
        "cd spawner",
    ]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    assert follow("python", tmp_path, environment, set_up) == ["../ima2ui/run log.jsonl"]
    assert ima2ui.Picture((tmp_path / "form.png").read_bytes()).width == 480
    assert [problem.line for problem in ima2ui.check(tmp_path / "log.jsonl")] == [2]


def test_each_method_and_option_is_named():
    methods = [name for name in vars(ima2ui.Session) if not name.startswith("_")]
    assert [name for name in [*methods, *ima2ui.Options.__annotations__] if not re.search(f"`{name}[`(]", MANUAL)] == []
