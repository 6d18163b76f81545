from typing import Any

Message = dict[str, Any]
BASIC = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"
FORM = [
    {"id": "root", "component": "Column", "children": ["kind", "spawn", "status"]},
    {"id": "kind", "component": "TextField", "label": "Enemy", "value": {"path": "/kind"}},
    {"id": "status", "component": "Text", "text": {"path": "/status"}},
    {"id": "caption", "component": "Text", "text": "Spawn"},
    {
        "id": "spawn",
        "component": "Button",
        "child": "caption",
        "action": {"event": {"name": "spawn", "context": {"kind": {"path": "/kind"}}}},
    },
]


def message(kind: str, **body: object) -> Message:
    return {"version": "v0.9", kind: {"surfaceId": "spawner", **body}}


def greet() -> list[Message]:
    return [
        message("createSurface", catalogId=BASIC),
        message("updateComponents", components=FORM),
        message("updateDataModel", value={"kind": "goblin", "status": "Ready."}),
    ]


def answer(from_user: Message) -> list[Message]:
    kind = from_user["action"]["context"]["kind"]
    return [message("updateDataModel", path="/status", value=f"Spawned a {kind}.")]
