"""A caller's mistake raises, and an agent's is a problem."""

import math
from pathlib import Path

import pytest

import ima2ui
from ima2ui import Session, Severity
from streams import FORM, REPLY, SAMPLES, message


def with_value(value):
    return message("updateDataModel", path="/name", value=value)


def holding_itself():
    items = []
    items.append(items)
    return items


async def streaming():
    yield REPLY


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        (None, TypeError, "NoneType"),
        ([FORM, 3], TypeError, "int"),
        (object(), TypeError, "object"),
        ({"a", "b"}, TypeError, "set"),
        (streaming(), TypeError, "async for"),
        (with_value({1, 2}), TypeError, "set"),
        (with_value(math.nan), ValueError, "JSON"),
        (with_value("\ud83d"), ValueError, "surrogate"),
        (["\ud83d"], ValueError, "surrogate"),
        (holding_itself(), ValueError, "itself"),
        (with_value(holding_itself()), ValueError, "Circular"),
        (Path("no-such.jsonl"), FileNotFoundError, "no-such.jsonl"),
        ("no-such.jsonl", ValueError, "use a Path"),
        (str(SAMPLES / "inventory.jsonl"), ValueError, "use a Path"),
        ("Sorry, I cannot draw that.", ValueError, "no A2UI message"),
        ("", ValueError, "no A2UI message"),
        ([], ValueError, "no A2UI message"),
    ],
)
def test_a_bad_source(source, error, words):
    for function in (ima2ui.check, ima2ui.dump, ima2ui.render):
        with pytest.raises(error, match=words):
            function(source)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"them": "dark"}, TypeError, "no option 'them'"),
        ({"theme": "drak"}, ValueError, "dark, light"),
        ({"theme": 1}, TypeError, "theme"),
        ({"theme": Path(__file__)}, ValueError, "test_bad_input"),
        ({"width": 0}, ValueError, "width"),
        ({"width": "480"}, TypeError, "width"),
        ({"width": 1e30}, ValueError, "width"),
        ({"height": -1}, ValueError, "height"),
        ({"scale": math.nan}, ValueError, "scale"),
        ({"scale": 1000}, ValueError, "scale"),
        ({"allow_remote_media": "false"}, TypeError, "True or False"),
        ({"locale": "no such locale"}, ValueError, "locale"),
        ({"locale": None}, TypeError, "locale"),
        ({"media_folder": "no-such-folder"}, ValueError, "no-such-folder"),
        ({"media_folder": ""}, ValueError, "media_folder"),
        ({"catalogs": {"catalogId": "a"}}, TypeError, "list"),
        ({"catalogs": [3]}, TypeError, r"catalogs\[0\]"),
        ({"catalogs": [{}]}, ValueError, r"catalogs\[0\] is not a catalog"),
        ({"catalogs": ["no-such.json"]}, FileNotFoundError, "no-such.json"),
    ],
)
def test_a_bad_option(options, error, words):
    with pytest.raises(error, match=words):
        Session(**options)


@pytest.mark.parametrize(
    ("act", "error", "words"),
    [
        (lambda ui: ui.click(3), ValueError, "string"),
        (lambda ui: ui.type("name", None), ValueError, "text"),
        (lambda ui: ui.set("name", math.inf), ValueError, "JSON"),
        (lambda ui: ui.step("save"), TypeError, "dict"),
        (lambda ui: ui.step({"clik": "save"}), ValueError, "click"),
        (lambda ui: ui.expect("save", shown=3), ValueError, "shown"),
        (lambda ui: ui.read(3), TypeError, "path"),
        (lambda ui: ui.write("/name", object()), TypeError, "object"),
        (lambda ui: ui.write("/name/first", "Ada"), ValueError, "name"),
        (lambda ui: ui.dump("yes"), TypeError, "layout"),
    ],
)
def test_a_bad_argument_leaves_the_session_usable(act, error, words):
    ui = Session(FORM)
    with pytest.raises(error, match=words):
        act(ui)
    ui.expect("name", value="Crate")


def test_a_post_that_raises_posts_nothing():
    ui = Session()
    with pytest.raises(TypeError):
        ui.post([FORM, None])
    assert ui.surfaces() == []


def test_a_session_tells_of_a_file_name_too():
    with pytest.raises(ValueError, match="use a Path"):
        Session("form.jsonl").click("save")


def test_a_closed_session_says_so():
    with Session(FORM) as ui:
        pass
    ui.close()
    for act in (lambda: ui.post(FORM), lambda: ui.click("save"), ui.problems, ui.read, ui.render, ui.__enter__):
        with pytest.raises(ValueError, match="closed"):
            act()


def test_a_picture_that_is_too_large_is_refused():
    with pytest.raises(ima2ui.Error, match="16384"):
        ima2ui.render(FORM, width=8000, height=8000)


@pytest.mark.parametrize("source", [REPLY[:-60], REPLY.encode("latin-1"), {"hello": 1}, '{"version": "v0.9", "cre\0'])
def test_a_broken_stream_is_a_problem(source):
    assert Severity.ERROR in {problem.severity for problem in ima2ui.check(source)}
