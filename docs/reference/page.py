"""The HTML that the reference's pages share."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

PAGES = {
    "basic.html": "Basic catalog",
    "tools.html": "Tools catalog",
    "openui.html": "OpenUI's library",
    "diagnostics.html": "Diagnostics",
    "api/annotated.html": "C++ classes",
    "api/ima2ui_8h.html": "C API",
}


class SourceError(Exception):
    """What a page is made from is incomplete or wrong."""


def text(words: str) -> str:
    """Plain text, with code between backticks."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(words))


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are HTML."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<table><tr>{head}</tr>\n{body}</table>\n"


def write(path: Path, title: str, body: str) -> None:
    links = "".join(f'<a href="{address}">{text(name)}</a>' for address, name in PAGES.items())
    path.write_text(
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="style.css">\n'
        f'<title>{text(title)} · ImA2UI</title>\n<nav><a href="index.html"><b>ImA2UI</b></a>{links}</nav>\n'
        f"<main><h1>{text(title)}</h1>\n{body}</main></html>\n",
        encoding="utf-8",
    )
