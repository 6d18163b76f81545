"""A session as the writer of an agent uses it."""

import dataclasses
import gc
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import ima2ui
from ima2ui import Session, Severity, StepError, _native
from streams import FORM, REPLY, as_reply, button, message, surface, text


def test_an_action_carries_the_text_just_typed():
    ui = Session(REPLY)
    ui.type("name", "Tønde 樽")
    ui.click("save")
    [action] = ui.actions()
    assert (action.name, action.context, action.surface_id) == ("rename", {"to": "Tønde 樽"}, "s")
    assert ui.outbound() == [action.message]
    assert action.message["action"]["sourceComponentId"] == "save"


def test_an_action_of_v0_8_is_one_too():
    components = [
        {"id": "go", "component": {"Button": {"child": "label", "action": {"name": "go"}}}},
        {"id": "label", "component": {"Text": {"text": {"literalString": "Go"}}}},
    ]
    ui = Session({"surfaceUpdate": {"surfaceId": "s", "components": components}})
    ui.post({"beginRendering": {"surfaceId": "s", "root": "go"}})
    ui.click("go")
    assert [(action.name, list(action.message)) for action in ui.actions()] == [("go", ["userAction"])]


def test_an_error_goes_to_the_agent_but_is_no_action():
    ui = Session([FORM, message("updateDataModel", "elsewhere", value={})])
    [problem] = ui.problems()
    assert (problem.severity, problem.line, problem.surface_id) == (Severity.ERROR, 4, "elsewhere")
    assert str(problem).startswith(f"line 4: error: {problem.message}")
    assert ui.outbound()[0]["error"]["code"] == problem.code
    assert ui.actions() == []
    with pytest.raises(dataclasses.FrozenInstanceError):
        problem.line = 0


def test_a_click_reaches_a_row_a_tab_and_an_option():
    options = [{"label": size, "value": size} for size in ("small", "large")]
    components = [
        {"id": "root", "component": "Tabs", "tabs": [{"title": "A", "child": "rows"}, {"title": "B", "child": "size"}]},
        {"id": "rows", "component": "List", "children": {"path": "/items", "componentId": "pick"}},
        button("pick", "label", "pick", item={"path": "name"}),
        text("label", {"path": "name"}),
        {"id": "size", "component": "ChoicePicker", "options": options, "value": {"path": "/size"}},
    ]
    ui = Session(surface(components, {"items": [{"name": "Axe"}, {"name": "Bow"}], "size": []}))
    ui.expect("pick", count=2)
    ui.expect("pick", scope="/items/1", shown="Bow")
    ui.click("size", option=1)
    assert ui.read("/size") == ["large"]
    ui.click("root", tab=0)
    assert ["rect" in tab for tab in ui.dump(layout=True)["surfaces"][0]["root"]["children"]] == [True, False]
    ui.click("pick", scope="/items/1")
    ui.expect_action("pick", {"item": "Bow"})


def test_a_failed_check_blocks_the_button():
    ui = Session(FORM)
    ui.set("name", "")
    ui.expect("save", enabled=False, failed_checks=["Name it."])
    ui.expect_action("rename", exists=False)


@pytest.mark.parametrize(
    ("act", "sentence"),
    [
        (lambda ui: ui.click("sav"), "'sav' is on no surface"),
        (lambda ui: ui.expect("name", value="Box"), 'to be "Box", but it is "Crate"'),
        (lambda ui: ui.expect("name", value=None), 'to be null, but it is "Crate"'),
        (lambda ui: ui.expect("name", props={"label": "Age"}), 'to be "Age"'),
        (lambda ui: ui.expect("root", contains="Load"), 'to contain "Load"'),
        (lambda ui: ui.expect("save", exists=False), "Expected no 'save'"),
        (lambda ui: ui.expect("save", surface="other"), "no surface"),
        (lambda ui: ui.expect_data("/age"), "there is nothing"),
        (lambda ui: ui.expect_data("/name", "Box"), 'but it is "Crate"'),
        (lambda ui: ui.expect_action("rename"), "none was sent"),
    ],
)
def test_a_step_that_fails_says_what_is_there(act, sentence):
    with pytest.raises(StepError, match=sentence):
        act(Session(FORM))


def test_pytest_shows_a_failure_at_the_line_of_the_test(tmp_path):
    (tmp_path / "test_it.py").write_text(f"import ima2ui\ndef test():\n    ima2ui.Session({REPLY!r}).click('sav')\n")
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert "test_it.py:3: StepError" in report
    assert "_native" not in report


def test_the_data_model_is_read_and_written():
    ui = Session(FORM)
    ui.write("/name", "Barrel")
    ui.write("/id", 2**63 - 1)
    ui.expect("name", value="Barrel")
    assert ui.read() == {"name": "Barrel", "id": 2**63 - 1}
    with pytest.raises(KeyError, match="/age"):
        ui.read("/age")


def test_one_of_several_surfaces_must_be_named():
    ui = Session([FORM, surface([text("root", "Hi")], {"name": "Other"}, name="t")])
    assert ui.surfaces() == ["s", "t"]
    assert ui.read("/name", surface="t") == "Other"
    with pytest.raises(ValueError, match=r"\['s', 't'\]"):
        ui.read("/name")
    with pytest.raises(ValueError, match="no surface 'u'"):
        ui.write("/name", "x", surface="u")


@pytest.mark.parametrize("reply", [REPLY, REPLY.encode()], ids=["str", "bytes"])
def test_a_reply_may_be_cut_anywhere(reply):
    ui = Session(margin=False)
    for start in range(len(reply)):
        ui.post(reply[start : start + 1])
    assert ui.dump() == ima2ui.dump(FORM)
    assert ui.problems() == []


def test_text_objects_and_files_make_one_turn(tmp_path):
    create, components, data = FORM
    file = tmp_path / "data.json"
    file.write_text(json.dumps(data))
    ui = Session(as_reply([create]))
    ui.post(item for item in (components, file))
    assert ui.problems() == []
    ui.expect("name", value="Crate")


def test_what_has_not_arrived_by_the_end_of_a_turn_is_a_problem():
    ui = Session(surface([{"id": "root", "component": "Card", "child": "late"}]))
    ui.finish()
    ui.post(message("updateComponents", components=[text("late", "Here")]))
    ui.expect("root", shown="Here")
    assert any("'late'" in problem.message for problem in ui.problems())


def test_a_turn_may_be_words_alone():
    ui = Session("What shall I draw?")
    assert (ui.surfaces(), ui.problems()) == ([], [])


def test_jupyter_gets_the_picture_as_it_is_now():
    with Session(FORM) as ui:
        before = ui._repr_png_()
        assert before == ima2ui.render(FORM)._repr_png_()
        ui.write("/name", "Barrel")
        assert ui._repr_png_() == ui.render().png != before
    assert ui._repr_png_() is None


def test_a_session_is_freed_with_its_last_reference():
    ui = Session(FORM)
    handle = ui._handle
    _native.call("headless_finish", handle)
    del ui
    gc.collect()
    with pytest.raises(ima2ui.Error):
        _native.call("headless_finish", handle)


def test_python_ends_cleanly_with_a_session_open():
    script = f"import ima2ui, ssl; ui = ima2ui.Session({REPLY!r}); ui.click('save'); ui.render()"
    ended = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_sessions_in_several_threads_keep_apart():
    def rename(name):
        ui = Session(FORM)
        ui.type("name", name)
        ui.click("save")
        return ui.actions()[0].context["to"]

    names = [f"Crate {number}" for number in range(8)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(rename, names)) == names


def test_a_failed_step_names_the_errors_that_may_have_caused_it():
    components = [{"id": "root", "component": "Textfield", "label": "Name"}]
    ui = ima2ui.Session({"version": "v1.0", "createSurface": {"surfaceId": "s", "components": components}})
    with pytest.raises(ima2ui.StepError, match="Did you mean 'TextField'") as failure:
        ui.type("root", "Ada")
    assert str(failure.value).count("cannot be played") == 1
