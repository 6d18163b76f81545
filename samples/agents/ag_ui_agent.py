"""A Strands agent served over AG-UI.

When the client asks for A2UI, the adapter gives the agent a tool, generate_a2ui. That tool runs the model once more,
with the client's catalog in its prompt, and streams the render_a2ui call that the model makes.
"""

import json
import logging
import uuid
from collections.abc import AsyncIterator
from typing import Any, NoReturn

from ag_ui_strands import (  # type: ignore[import-untyped]
    A2UI_OPERATIONS_KEY,
    StrandsAgent,
    StrandsAgentConfig,
    create_strands_app,
)
from strands import Agent, tool
from strands.models import Model
from strands.types.content import Messages
from strands.types.streaming import StreamEvent
from strands.types.tools import ToolSpec

import spawner

INSTRUCTION = (
    "You help a game developer to spawn enemies. Draw a surface with the id 'spawner', which asks for a name and a "
    "count, has a button for the event 'spawn' and shows the text at /status. On that event, call the tool spawn."
)


@tool
def spawn(name: str, count: float) -> str:
    """Spawns a number of enemies of one kind, and says so in the panel."""
    update = spawner.message("updateDataModel", path="/status", value=spawner.spawn_enemies(name, count))
    # The client applies the messages under this key, whichever tool returns them.
    return json.dumps({A2UI_OPERATIONS_KEY: [update]})


class ScriptedModel(Model):
    """Answers as a model would, with no key and no network."""

    async def stream(
        self, messages: Messages, tool_specs: list[ToolSpec] | None = None, *_args: Any, **_kwargs: Any
    ) -> AsyncIterator[StreamEvent]:
        tools = {spec["name"] for spec in tool_specs or []}
        # A tool's result is the last message, so its call is in the one before.
        calls = {b["toolUse"]["name"]: b["toolUse"] for m in messages[-2:] for b in m["content"] if "toolUse" in b}
        if "log_a2ui_event" in calls:
            reply = call("spawn", calls["log_a2ui_event"]["input"]["context"])
        elif "spawn" in calls:
            reply = say("They are in the level.")
        elif calls:
            reply = say("Choose an enemy and press Spawn.")
        elif "render_a2ui" in tools:
            panel = {"surfaceId": spawner.SURFACE, "components": spawner.COMPONENTS, "data": spawner.DATA}
            reply = call("render_a2ui", panel)
        elif "generate_a2ui" in tools:
            reply = call("generate_a2ui", {"intent": "create"})
        else:
            reply = say("This client did not ask for A2UI, so I cannot draw the panel.")
        yield {"messageStart": {"role": "assistant"}}
        async for event in reply:
            yield event

    def get_config(self) -> spawner.Json:
        return {}

    def update_config(self, **_config: Any) -> None:
        pass

    def structured_output(self, *_args: Any, **_kwargs: Any) -> NoReturn:
        raise NotImplementedError


async def say(text: str) -> AsyncIterator[StreamEvent]:
    async for piece in spawner.pieces(text):
        yield {"contentBlockDelta": {"delta": {"text": piece}}}
    yield {"contentBlockStop": {}}
    yield {"messageStop": {"stopReason": "end_turn"}}


async def call(name: str, arguments: spawner.Json) -> AsyncIterator[StreamEvent]:
    yield {"contentBlockStart": {"start": {"toolUse": {"name": name, "toolUseId": uuid.uuid4().hex}}}}
    async for piece in spawner.pieces(json.dumps(arguments)):
        yield {"contentBlockDelta": {"delta": {"toolUse": {"input": piece}}}}
    yield {"contentBlockStop": {}}
    yield {"messageStop": {"stopReason": "tool_use"}}


agent = Agent(
    model=ScriptedModel(),  # For a real model: model=strands.models.BedrockModel(), with AWS credentials.
    system_prompt=INSTRUCTION,
    tools=[spawn],
    callback_handler=None,  # The default one prints every reply.
)

if __name__ == "__main__":
    # No traces are sent anywhere, but OpenTelemetry logs a traceback when a span ends in another asyncio task.
    logging.getLogger("opentelemetry.context").setLevel(logging.CRITICAL)
    # The adapter copies the agent for each conversation, and warns unless it is told the one setting it cannot read.
    config = StrandsAgentConfig(thread_agent_kwargs=lambda _input: {"sort_tools": False})
    # CORS is off so that a web page open in your browser cannot drive the agent.
    app = create_strands_app(StrandsAgent(agent, name="spawner", config=config), cors_enabled=False)
    spawner.serve(lambda _url: app, default_port=8000)
