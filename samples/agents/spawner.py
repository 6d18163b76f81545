"""What the three samples share: the panel, the game's side of a click, and the HTTP server."""

import argparse
import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable
from typing import Any

import uvicorn
from starlette.types import ASGIApp

type Json = dict[str, Any]

MEDIA_TYPE = "application/a2ui+json"
CATALOG = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"
SURFACE = "spawner"

DATA: Json = {"name": "Goblin", "count": 3, "status": "Nothing spawned yet."}

# Parents come before their children, so that a renderer can draw the list while it arrives.
COMPONENTS: list[Json] = [
    {"id": "root", "component": "Card", "child": "body"},
    {"id": "body", "component": "Column", "children": ["title", "name", "count", "rule", "footer"]},
    {"id": "title", "component": "Text", "text": "Enemy spawner", "variant": "h3"},
    {"id": "name", "component": "TextField", "label": "Enemy", "value": {"path": "/name"}},
    {"id": "count", "component": "Slider", "label": "How many", "min": 1, "max": 20, "value": {"path": "/count"}},
    {"id": "rule", "component": "Divider"},
    {"id": "footer", "component": "Row", "children": ["status", "spawn"], "align": "center"},
    {"id": "status", "component": "Text", "text": {"path": "/status"}, "weight": 1},
    {
        "id": "spawn",
        "component": "Button",
        "child": "spawn_label",
        "variant": "primary",
        "action": {"event": {"name": "spawn", "context": {"name": {"path": "/name"}, "count": {"path": "/count"}}}},
    },
    {"id": "spawn_label", "component": "Text", "text": "Spawn"},
]


def message(kind: str, **members: Any) -> Json:
    """Makes an A2UI message for the panel's surface."""
    return {"version": "v0.9", kind: {"surfaceId": SURFACE, **members}}


LAYOUT = [message("createSurface", catalogId=CATALOG), message("updateComponents", components=COMPONENTS)]


def spawn_enemies(name: str, count: float) -> str:
    """Stands in for your game. The count is a float because a Slider's value is any number."""
    return f"Spawned {round(count)} × {name}."


async def pieces(text: str) -> AsyncIterator[str]:
    """Gives out text a little at a time, as a model would."""
    size = 16
    for start in range(0, len(text), size):
        await asyncio.sleep(0.005)
        yield text[start : start + size]


def serve(make_app: Callable[[str], ASGIApp], default_port: int, path: str = "/") -> None:
    """Serves the app that is made for a URL, on the command line's port, and prints that URL."""
    parser = argparse.ArgumentParser()
    parser.add_argument("port", nargs="?", type=int, default=default_port, help="0 takes any free port")
    port = parser.parse_args().port
    try:
        # Bound before the app is made: an A2A card names its port, which for 0 is known only now.
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {port}: {error}")
    url = f"http://127.0.0.1:{listener.getsockname()[1]}{path}"
    # Without the limit, a client's open stream would hold up Ctrl+C.
    config = uvicorn.Config(make_app(url), log_level="warning", timeout_graceful_shutdown=1)
    print(url, flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
