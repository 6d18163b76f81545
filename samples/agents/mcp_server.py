"""An MCP server whose tools have a panel. The layout is a resource; the tools return only its data."""

import json
import sys
from dataclasses import dataclass

from mcp.server import MCPServer

import spawner

TEMPLATE = "a2ui://spawner"
# A renderer reads the template once, then binds each result at the root of the surface's data.
SHOWN_IN_PANEL = {"org.a2ui/ui": {"resourceUri": TEMPLATE}}

server = MCPServer("spawner", log_level="WARNING")


@dataclass
class Panel:
    name: str
    count: float
    status: str


@server.resource(TEMPLATE, mime_type=spawner.MEDIA_TYPE)
def layout() -> str:
    """The layout of the enemy spawner."""
    return json.dumps(spawner.LAYOUT)


@server.tool(meta=SHOWN_IN_PANEL)
def show_spawner() -> Panel:
    """Shows the panel that spawns enemies."""
    return Panel(**spawner.DATA)


# A click calls the tool that has the event's name, with the event's context as its arguments.
@server.tool(meta=SHOWN_IN_PANEL)
def spawn(name: str, count: float) -> Panel:
    """Spawns a number of enemies of one kind."""
    return Panel(name, count, spawner.spawn_enemies(name, count))


if __name__ == "__main__":
    if sys.argv[1:] == ["stdio"]:
        server.run("stdio")
    else:
        spawner.serve(lambda _url: server.streamable_http_app(), default_port=8001, path="/mcp")
