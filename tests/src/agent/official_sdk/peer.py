"""Answers requests with A2UI's official Python SDK, one JSON value a line.

{"version", "format", "chunks"} reads a reply, and {"version", "payload"} validates messages.
The answer has "text" and "messages", or "error". Without the SDK the exit status is 3.
"""

import json
import sys
from typing import Any

try:
    from a2ui.core import A2uiError
    from a2ui.core.basic_catalog import v0_9, v1_0
    from a2ui.inference_formats import DirectJsonParser, ExpressParser, to_message_dicts
    from a2ui.parser import TextPart
    from a2ui.utils import validate_payload
except ImportError:
    sys.exit(3)

CATALOGS = {"v0.9": [v0_9.BasicCatalog()], "v1.0": [v1_0.BasicCatalog()]}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    catalogs = CATALOGS[request["version"]]
    if "payload" in request:
        validate_payload(catalogs, request["payload"])
        return {}
    chunks = request["chunks"]
    if request["format"] == "express":
        # It cannot read Express in pieces.
        parts = ExpressParser(catalogs).parse_response("".join(chunks))
    else:
        parser = DirectJsonParser(catalogs)
        parts = [part for chunk in chunks for part in parser.parse_chunk(chunk)]
    blocks = [part.a2ui for part in parts if not isinstance(part, TextPart)]
    return {
        "text": "".join(part.text for part in parts if isinstance(part, TextPart)),
        "messages": [message for block in blocks for message in to_message_dicts(block)],
    }


for line in sys.stdin.buffer:
    try:
        print(json.dumps(answer(json.loads(line))))
    except A2uiError as error:
        print(json.dumps({"error": str(error)}))
