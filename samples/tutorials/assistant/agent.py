import json
import sys

CATALOG = "com.example:editor"
PANEL = [
    {"id": "root", "component": "Column", "children": ["hint", "aim"]},
    {"id": "hint", "component": "Text", "text": "The lamp is on. Where should it point?"},
    {"id": "aim", "component": "Angle", "label": "Direction", "value": {"path": "/angle"}},
]


def send(kind: str, **body: object) -> None:
    print(json.dumps({"version": "v1.0", kind: body}), flush=True)


has_panel = False
for number, line in enumerate(sys.stdin):
    message = json.loads(line)
    result = message.get("rendererFunctionResponse", {})
    if "text" in message:
        call = {"catalogId": CATALOG, "call": "switchLamp", "args": {"on": True}}
        send("callRendererFunction", functionCallId=f"call{number}", callFunction=call)
    elif "value" in result and not has_panel:
        has_panel = True
        data = {"angle": result["value"]}
        send("createSurface", surfaceId="lamp", catalogId=CATALOG, components=PANEL, dataModel=data)
