"""The objects of a2ui-agent-sdk and a2a-sdk are taken as they come."""

import subprocess
import sys

import pytest
from a2a.helpers import new_data_part, new_message, new_task, new_text_part
from a2a.types import Artifact, TaskState
from a2ui.core.basic_catalog import BasicCatalog
from a2ui.core.catalog import Catalog
from a2ui.core.schema import v0_9
from a2ui.parser import RawA2uiPart, TextPart, to_message_dicts, to_message_models
from a2ui.processor import A2uiRequestProcessor

import ima2ui
from ima2ui import Session
from streams import FORM, REPLY, surface

processor = A2uiRequestProcessor([BasicCatalog("v0.9")])


def assert_is_the_form(source):
    ui = Session(source, strict=True)
    assert ui.problems() == []
    assert ui.dump() == ima2ui.dump(FORM)


def test_a_parsed_reply_its_messages_and_their_dicts():
    parts = processor.parse_response(REPLY)
    assert_is_the_form(parts)
    assert_is_the_form(parts[1].a2ui)
    assert_is_the_form(to_message_dicts(parts[1].a2ui))


@pytest.mark.parametrize("size", [7, 100])
def test_a_reply_that_is_parsed_as_it_streams(size):
    parser, ui = processor.create_parser(), Session()
    for start in range(0, len(REPLY), size):
        ui.post(parser.parse_chunk(REPLY[start : start + size]))
    assert ui.problems() == []
    assert ui.dump() == ima2ui.dump(FORM)


def test_a_block_that_was_left_in_a_text_part_is_not_lost():
    assert_is_the_form([TextPart(REPLY[:50]), TextPart(REPLY[50:])])


def test_a_null_that_was_set_is_kept_and_a_default_is_not():
    def update(**value):
        # With Python's names for the members, and no version.
        return v0_9.UpdateDataModelMessage(
            update_data_model=v0_9.UpdateDataModel(surface_id="s", path="/name", **value)
        )

    ui = Session([FORM, update(value=None)], strict=True)
    assert ui.read() == {"name": None}
    ui.post(update())
    assert ui.read() == {}
    assert [problem for problem in ui.problems() if problem.severity != ima2ui.Severity.INFO] == []


@pytest.mark.parametrize(
    "messages",
    [
        [
            {
                "surfaceUpdate": {
                    "surfaceId": "s",
                    "components": [{"id": "root", "component": {"Text": {"text": {"literalString": "Hi"}}}}],
                }
            },
            {"beginRendering": {"surfaceId": "s", "root": "root"}},
        ],
        [
            {
                "version": "v1.0",
                "createSurface": {
                    "surfaceId": "s",
                    "catalogId": BasicCatalog("v1.0").id,
                    "dataModel": {"word": "Hi"},
                    "components": [{"id": "root", "component": "Text", "text": {"@path": "/word"}}],
                },
            }
        ],
    ],
    ids=["v0.8", "v1.0"],
)
def test_the_messages_of_other_versions(messages):
    ui = Session(to_message_models(messages), strict=True)
    ui.expect("root", shown="Hi")
    assert ui.problems() == []


def test_a_catalog_object():
    catalog = Catalog.from_json({**BasicCatalog("v0.9").to_json(), "catalogId": "com.studio:editor"}, "v0.9")
    ours = surface(FORM[1]["updateComponents"]["components"], {"name": "Crate"}, catalog="com.studio:editor")
    assert ima2ui.check(ours) != []
    ui = Session(ours, catalogs=[catalog])
    ui.click("save")
    ui.expect_action("rename", {"to": "Crate"})
    assert ui.problems() == []


def test_the_parts_the_message_and_the_task_of_a2a():
    parts = [new_text_part("Here it is."), new_data_part(FORM, media_type="application/a2ui+json")]
    assert_is_the_form(parts)
    assert_is_the_form(new_message(parts))
    artifact = Artifact(artifact_id="a", parts=parts)
    assert_is_the_form(new_task("t", "c", TaskState.TASK_STATE_COMPLETED, artifacts=[artifact]))


def test_a_part_that_is_not_parsed_yet_raises():
    with pytest.raises(TypeError, match="RawA2uiPart"):
        Session(RawA2uiPart("[]"))


def test_the_package_imports_none_of_them():
    script = f"import ima2ui, sys; ima2ui.check({FORM!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "ima2ui" in modules
    assert not {"a2a", "a2ui", "google.protobuf", "pydantic", "typing_extensions"} & set(modules)
