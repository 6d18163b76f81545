"""The manual's pages, and what is in them."""

import re
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md"), CHECKOUT / "samples/agents/README.md"])
FENCE = re.compile(r"^```(\S*) ?(.*)\n((?s:.*?))^```$", re.MULTILINE)
CODE_SPAN = re.compile(r"(`+)(.+?)\1", re.DOTALL)


@dataclass(frozen=True)
class Block:
    language: str
    #: What follows the language. Markdown does not show it.
    note: str
    text: str


def name_of(page):
    return str(page.relative_to(CHECKOUT))


def blocks(page):
    return [Block(*found) for found in FENCE.findall(page.read_text())]


def prose(page):
    return FENCE.sub("", page.read_text())


def inline_code(page):
    return [" ".join(code.replace("\\|", "|").split()) for _, code in CODE_SPAN.findall(prose(page))]
