"""A catalog's page: each component with its properties, an example and a picture, and each function.

The examples are in examples/NAME.txt. A line such as `# Tabs, TabItem` starts the example for those components. A line
`> STEP` is played before the picture is taken.
"""

import html
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import page
import schemas

LEGEND = """A property that is <span class="tag">bindable</span> also takes a binding, such as
<code>{"path": "/name"}</code>, or a function's call."""
SHAPES = {
    "component": '`"name"`, the id of a component',
    "components or a template": '`["name", "save"]`, or for each item of a list `{"path": "/items", "componentId": "row"}`',
    "action": '`{"event": {"name": "save", "context": {"to": {"path": "/name"}}}}`, or `{"functionCall": CALL}`',
    "list of checks": '`[{"condition": CALL, "message": "Give it a name."}]`',
    "CALL": '`{"call": "required", "args": {"value": {"path": "/name"}}}`',
}


@dataclass(frozen=True)
class Catalog:
    name: str
    catalog_id: str
    introduction: str
    #: What the examples are written in, as a code fence names it.
    notation: str = "express"
    #: The page leaves out what is the same as in this catalog.
    extends: str | None = None


@dataclass(frozen=True)
class Example:
    source: str
    picture: str
    #: As JSON, if they are not statements there too.
    messages: str | None


@dataclass(frozen=True)
class Program:
    path: Path
    media_folder: Path

    def run(self, *arguments: str | Path, stream: str = "") -> str:
        """Its output. Any warning is a fault of the example's."""
        done = subprocess.run([self.path, *arguments], input=stream, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0 or done.stderr:
            raise page.SourceError(f"ima2ui {arguments[0]} fails on\n{stream}\n{done.stdout}{done.stderr}")
        return done.stdout

    def schema(self, catalog_id: str) -> schemas.Schema:
        schema: schemas.Schema = json.loads(self.run("catalog", catalog_id, "--to", "v1.0"))
        return schema


def as_json(messages: str) -> str:
    """With a line for each component."""
    lines = [json.dumps(json.loads(line), ensure_ascii=False) for line in messages.splitlines()]
    return re.sub(r'(\{"id": "[^"]*", "component"|"components"|"dataModel")', r"\n  \1", "\n".join(lines))


def try_example(program: Program, catalog: Catalog, lines: list[str], picture: Path) -> Example:
    source = "\n".join(line for line in lines if not line.startswith(">")).strip()
    steps = "".join(line[1:] + "\n" for line in lines if line.startswith(">"))
    surface = f'surface("example", catalogId="{catalog.catalog_id}")\n' if catalog.notation == "express" else ""
    messages = program.run("convert", "-", "--to", "v1.0", stream=f"```{catalog.notation}\n{surface}{source}\n```\n")
    look = ["--media-folder", str(program.media_folder), "--width", "400", "--scale", "2"]
    program.run("render", "-", "--strict", *look, "-o", picture, stream=messages + steps)
    return Example(source, f"pictures/{picture.name}", as_json(messages) if surface else None)


def examples_of(program: Program, catalog: Catalog, output: Path) -> dict[str, Example]:
    path = Path(__file__).parent / "examples" / f"{catalog.name}.txt"
    examples = {}
    for section in re.split(r"^# ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        heading, *lines = section.splitlines()
        names = heading.split(", ")
        example = try_example(program, catalog, lines, output / "pictures" / f"{catalog.name}-{names[0]}.png")
        for name in names:
            if not re.search(rf"\b{name}\(", example.source):
                raise page.SourceError(f"{path}: the example for {name} does not use it.")
            examples[name] = example
    return examples


def component_section(name: str, schema: schemas.Schema, example: Example) -> str:
    code = f"<pre>{html.escape(example.source)}</pre>"
    if example.messages:
        code += f"<details><summary>As JSON</summary><pre>{html.escape(example.messages)}</pre></details>"
    return (
        f'<h2 id="{name}">{name}</h2>\n<p>{page.text(schema.get("description", ""))}</p>\n'
        f'<div class="example"><img src="{example.picture}" alt="{name}, as it is drawn" loading="lazy">'
        f"<div>{code}</div></div>\n{schemas.properties_table(schema)}"
    )


def function_section(name: str, schema: schemas.Schema) -> str:
    description = page.text(f"{schema.get('description', '')} It returns `{schema['returnType']}`.")
    arguments = schemas.properties_table(schema["properties"]["args"])
    return f'<h2 id="{name}">{name}()</h2>\n<p>{description}</p>\n{arguments}'


def body(program: Program, catalog: Catalog, output: Path) -> str:
    schema = program.schema(catalog.catalog_id)
    base = program.schema(catalog.extends) if catalog.extends else {}
    components, functions = (
        {name: part for name, part in schema.get(kind, {}).items() if part != base.get(kind, {}).get(name)}
        for kind in ("components", "functions")
    )
    examples = examples_of(program, catalog, output)
    if unmatched := set(components) ^ set(examples):
        raise page.SourceError(f"examples/{catalog.name}.txt and the catalog differ in: {', '.join(sorted(unmatched))}")
    index = " ".join(f'<a href="#{name}">{name}</a>' for name in [*components, *functions])
    shapes = page.table(["What takes", "Is written in JSON as"], [map(page.text, row) for row in SHAPES.items()])
    return "".join(
        [
            f"<p>{page.text(catalog.introduction)} {LEGEND}</p>\n",
            f"<p>The catalog's id is <code>{catalog.catalog_id}</code>.</p>\n",
            shapes if catalog.notation == "express" else "",
            f'<p class="index">{index}</p>\n',
            *(component_section(name, part, examples[name]) for name, part in components.items()),
            *(function_section(name, part) for name, part in functions.items()),
        ]
    )
