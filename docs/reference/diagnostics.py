"""The page of diagnostic codes, from the comments of `ima2ui::Code`."""

import re
from pathlib import Path

import page

INTRODUCTION = """Each diagnostic has one of these codes, and a message that says what happened in this case. An error is
something that could not be applied. A warning was understood anyway, and a hint (`info`) may be on purpose. In C++,
`DATA_ERROR` is `ima2ui::Code::data_error`."""


def body(header: Path) -> str:
    enumeration = header.read_text(encoding="utf-8").partition("enum class Code")[2].partition("};")[0]
    rows = []
    for comment, name in re.findall(r"((?: +///.*\n)*) +(\w+),", enumeration):
        advice = re.fullmatch(r"Cause: (.+) Cure: (.+)", " ".join(comment.replace("///", "").split()))
        if advice is None:
            raise page.SourceError(f"{header}: the comment of {name} needs 'Cause: …' and 'Cure: …'.")
        rows.append([f'<code id="{name.upper()}">{name.upper()}</code>', *map(page.text, advice.groups())])
    if not rows:
        raise page.SourceError(f"{header} has no codes.")
    return f"<p>{page.text(INTRODUCTION)}</p>\n" + page.table(["Code", "Cause", "Cure"], rows)
