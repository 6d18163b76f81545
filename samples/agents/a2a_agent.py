"""An ADK agent served over A2A.

The A2UI SDK writes the part of the prompt that teaches A2UI. It also splits the reply, as it streams, into words and
A2UI messages, which go out as text parts and data parts.
"""

import json
import uuid
from collections.abc import AsyncGenerator, Iterator

from a2a.helpers import get_data_parts, new_data_part, new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentExtension, AgentInterface, AgentSkill, Part
from a2ui.core.basic_catalog import BasicCatalog
from a2ui.parser import ResponsePart, TextPart, to_message_dicts
from a2ui.processor import A2uiRequestProcessor
from google.adk.agents import LlmAgent
from google.adk.agents.run_config import RunConfig, StreamingMode  # type: ignore[attr-defined]
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.runners import Runner
from google.adk.sessions import InMemorySessionService
from google.genai import types
from starlette.applications import Starlette

import spawner

INSTRUCTION = (
    "You help a game developer to spawn enemies. Draw a surface with the id 'spawner', which asks for a name and a "
    "count, has a button for the event 'spawn' and shows the text at /status. On that event, call the tool spawn and "
    "write its status to /status."
)
EVENTS = "From the renderer: "


def spawn(name: str, count: float) -> dict[str, str]:
    """Spawns a number of enemies of one kind."""
    return {"status": spawner.spawn_enemies(name, count)}


class ScriptedModel(BaseLlm):
    """Answers as a model would, with no key and no network."""

    model: str = "scripted"

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        reply = script(llm_request.contents)
        usage = types.GenerateContentResponseUsageMetadata(prompt_token_count=0)  # ADK warns if there is none.
        if stream and reply.text:
            async for piece in spawner.pieces(reply.text):
                yield LlmResponse(content=types.ModelContent(piece), usage_metadata=usage, partial=True)
        yield LlmResponse(content=types.ModelContent(reply), usage_metadata=usage)


def script(history: list[types.Content]) -> types.Part:
    def draw(words: str, *messages: spawner.Json) -> types.Part:
        return types.Part(text=f"{words}\n<a2ui-json>{json.dumps(messages)}</a2ui-json>")

    last = (history[-1].parts or [types.Part()])[-1]
    if last.function_response and last.function_response.response:
        result = last.function_response.response
        status = result.get("status", "Nothing could be spawned.")
        return draw("Done.", spawner.message("updateDataModel", path="/status", value=status))
    if last.text and last.text.startswith(EVENTS):
        for event in json.loads(last.text.removeprefix(EVENTS)):
            if "action" in event:
                return types.Part.from_function_call(name="spawn", args=event["action"]["context"])
        return types.Part(text="Noted.")
    if len(history) > 1:
        return types.Part(text="The panel is still open.")  # Creating a surface twice is an error.
    data = spawner.message("updateDataModel", path="/", value=spawner.DATA)
    return draw("Choose an enemy and press Spawn.", *spawner.LAYOUT, data)


processor = A2uiRequestProcessor([BasicCatalog("v0.9")])

agent = LlmAgent(
    name="spawner",
    description="Spawns enemies in a game.",
    model=ScriptedModel(),  # For a real model: model="gemini-flash-latest", with GOOGLE_API_KEY set.
    # Static, because ADK would take the braces in an ordinary instruction for variables.
    static_instruction=f"{INSTRUCTION}\n\n{processor.prompt_snippet}",
    tools=[spawn],
)
runner = Runner(app_name=agent.name, agent=agent, session_service=InMemorySessionService(), auto_create_session=True)


def question(context: RequestContext) -> types.Content:
    """Puts the user's words, or the renderer's clicks and errors, as text for the model."""
    found = get_data_parts(context.message.parts) if context.message else []
    events = [event for data in found for event in (data if isinstance(data, list) else [data])]
    return types.UserContent(EVENTS + json.dumps(events) if events else context.get_user_input())


def to_parts(pieces: list[ResponsePart], whole: bool) -> Iterator[Part]:
    """Takes words and layout from the reply as it streams, and data from the whole reply that ADK repeats at its end.

    Data waits because the parser also yields half-written messages, and half an updateDataModel erases what is there.
    """
    for piece in pieces:
        if isinstance(piece, TextPart):
            if not whole:
                yield new_text_part(piece.text)
        elif messages := [m for m in to_message_dicts(piece.a2ui) if ("updateDataModel" in m) == whole]:
            yield new_data_part(messages, media_type=spawner.MEDIA_TYPE)


class Executor(AgentExecutor):
    """Runs the agent for one message, and streams its reply as one artifact."""

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        task = context.current_task or new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()

        parser, artifact_id, begun = processor.create_parser(), str(uuid.uuid4()), False
        async for event in runner.run_async(
            user_id="developer",
            session_id=task.context_id,
            new_message=question(context),
            run_config=RunConfig(streaming_mode=StreamingMode.SSE),
        ):
            said = event.content.parts if event.content else None
            text = "".join(part.text for part in said or [] if part.text and not part.thought)
            if not text:
                continue
            pieces = parser.parse_chunk(text) if event.partial else processor.parse_response(text)
            if parts := list(to_parts(pieces, whole=not event.partial)):
                await updater.add_artifact(parts, artifact_id, append=begun)
                begun = True
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.task_id and context.context_id
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def make_app(url: str) -> Starlette:
    a2ui = AgentExtension(
        uri="https://a2ui.org/a2a-extension/a2ui/v0.9", params={"supportedCatalogIds": [spawner.CATALOG]}
    )
    card = AgentCard(
        name=agent.name,
        description=agent.description,
        version="1.0.0",
        supported_interfaces=[AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")],
        capabilities=AgentCapabilities(streaming=True, extensions=[a2ui]),
        default_input_modes=["text/plain", spawner.MEDIA_TYPE],
        default_output_modes=["text/plain", spawner.MEDIA_TYPE],
        skills=[AgentSkill(id="spawn", name="Spawn", description=agent.description, tags=["game"])],
    )
    handler = DefaultRequestHandler(agent_executor=Executor(), task_store=InMemoryTaskStore(), agent_card=card)
    return Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])


if __name__ == "__main__":
    spawner.serve(make_app, default_port=10002)
