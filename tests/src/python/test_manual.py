"""The examples of docs/python.md run as they are written."""

import re

import ima2ui
from streams import CHECKOUT, REPLY

MANUAL = (CHECKOUT / "docs/python.md").read_text()


def test_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"reply": REPLY}
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, names)  # noqa: S102
    assert names["root"]["rect"][2] == 480
    assert ima2ui.Picture((tmp_path / "form.png").read_bytes()).width == 960


def test_each_method_and_option_is_named():
    methods = [name for name in vars(ima2ui.Session) if not name.startswith("_")]
    assert [name for name in [*methods, *ima2ui.Options.__annotations__] if not re.search(f"`{name}[`(]", MANUAL)] == []
