"""Tests the UI of a2a_agent.py as a user meets it, with no display, no port and no key."""

import asyncio
import uuid

import httpx
import ima2ui
from a2a.client import ClientConfig, create_client
from a2a.helpers import new_data_part, new_message, new_text_part
from a2a.types import Part, Role, SendMessageRequest, StreamResponse

import a2a_agent
import spawner

URL = "http://127.0.0.1/"


class Conversation:
    """Speaks A2A to the agent, within this process."""

    def __init__(self) -> None:
        self.transport = httpx.ASGITransport(a2a_agent.make_app(URL))
        self.id = str(uuid.uuid4())

    def say(self, words: str) -> list[StreamResponse]:
        return asyncio.run(self.send(new_text_part(words)))

    def hand_over(self, action: ima2ui.Action) -> list[StreamResponse]:
        return asyncio.run(self.send(new_data_part([action.message], media_type=spawner.MEDIA_TYPE)))

    async def send(self, part: Part) -> list[StreamResponse]:
        request = SendMessageRequest(message=new_message([part], context_id=self.id, role=Role.ROLE_USER))
        async with httpx.AsyncClient(transport=self.transport) as http:
            client = await create_client(URL, ClientConfig(httpx_client=http))
            return [event async for event in client.send_message(request)]


def test_the_official_renderer_would_accept_the_form() -> None:
    assert ima2ui.check(Conversation().say("I need enemies"), strict=True) == []


def test_a_click_spawns_what_was_typed() -> None:
    agent = Conversation()
    ui = ima2ui.Session(agent.say("I need enemies"))
    ui.expect("name", value="Goblin")
    ui.expect("status", shown="Nothing spawned yet.")

    ui.type("name", "Troll")
    ui.set("count", 5)
    ui.click("spawn")
    ui.expect_action("spawn", {"name": "Troll", "count": 5})

    ui.post(agent.hand_over(ui.actions()[-1]))
    ui.expect("status", shown="Spawned 5 × Troll.")
    assert ui.problems() == []
