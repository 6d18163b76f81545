"""The messages and folders that the tests share."""

import json
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
SAMPLES = CHECKOUT / "samples/streams"
BASIC = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"


def message(kind, surface="s", **members):
    return {"version": "v0.9", kind: {"surfaceId": surface, **members}}


def surface(components, data=None, name="s", catalog=BASIC):
    return [
        message("createSurface", name, catalogId=catalog),
        message("updateComponents", name, components=components),
        message("updateDataModel", name, path="/", value=data or {}),
    ]


def text(identifier, words):
    return {"id": identifier, "component": "Text", "text": words}


def button(identifier, child, event, **context):
    action = {"event": {"name": event, "context": context}}
    return {"id": identifier, "component": "Button", "child": child, "action": action}


def as_reply(messages):
    return f"Here it is.\n<a2ui-json>{json.dumps(messages, ensure_ascii=False)}</a2ui-json>\nAnything else?"


NEEDS_NAME = {"condition": {"call": "required", "args": {"value": {"path": "/name"}}}, "message": "Name it."}
FORM = surface(
    [
        {"id": "root", "component": "Column", "children": ["name", "save"]},
        {"id": "name", "component": "TextField", "label": "Näme", "value": {"path": "/name"}},
        {**button("save", "caption", "rename", to={"path": "/name"}), "checks": [NEEDS_NAME]},
        text("caption", "Save"),
    ],
    {"name": "Crate"},
)
REPLY = as_reply(FORM)
