"""Says in words what a catalog's JSON Schema allows."""

import json
import re
from collections.abc import Iterator
from typing import Any

import page

Schema = dict[str, Any]

COMMON_TYPES = {
    "Action": "action",
    "Checkable": "list of checks",
    "Child": "component",
    "ChildList": "components or a template",
    "DataBinding": "binding",
    "DynamicBoolean": "boolean",
    "DynamicNumber": "number",
    "DynamicString": "string",
    "DynamicStringList": "list of string",
    "DynamicValue": "any value",
    "FunctionCall": "call",
}

# The catalogs leave these unsaid, since a model knows them and prompts should be short.
USUAL_MEANINGS = {
    "action": "An event to send to the agent, or a function to call.",
    "checks": "Conditions that must hold, each with the message to show while it fails.",
    "child": "The component inside it.",
    "children": "The components inside it.",
    "disabled": "Whether it ignores the user.",
    "label": "The text that names it for the user.",
    "placeholder": "The text that it shows while it is empty.",
    "variant": "Which of its forms it takes.",
}


def common_type(schema: Schema) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def literal_forms(schema: Schema) -> list[Schema]:
    return [form for form in schema.get("oneOf", [schema]) if common_type(form) not in ("DataBinding", "FunctionCall")]


def is_bindable(schema: Schema) -> bool:
    return any(common_type(form).startswith(("Dynamic", "DataBinding")) for form in schema.get("oneOf", [schema]))


def type_of(schema: Schema) -> str:
    if "oneOf" in schema:
        return " or ".join(map(type_of, literal_forms(schema)))
    if "$ref" in schema:
        return COMMON_TYPES[common_type(schema)]
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {type_of(schema.get('items', {}))}"
    words = str(schema.get("type", "any value"))
    for keyword, word in (("minimum", "from"), ("maximum", "up to")):
        if keyword in schema:
            words += f" {word} {schema[keyword]}"
    if "pattern" not in schema:
        return words
    pattern = str(schema["pattern"]).replace("#[0-9a-fA-F]{6}", "#RRGGBB")
    choices = re.fullmatch(r"\^\(?([\w#|]+)\)?\$", pattern)
    return ", ".join(f"`{choice}`" for choice in choices[1].split("|")) if choices else f"text that matches `{pattern}`"


def members(schema: Schema, prefix: str = "") -> Iterator[tuple[str, Schema, bool]]:
    """Each property's name and schema, and whether it is required. Those of nested objects follow their parent."""
    for part in schema.get("allOf", []):
        if common_type(part) == "Checkable":
            yield "checks", part, False
        yield from members(part, prefix)
    for name, member in schema.get("properties", {}).items():
        if name == "component" and not prefix:
            continue
        yield prefix + name, member, name in schema.get("required", [])
        for form in literal_forms(member):
            yield from members(form, f"{prefix}{name}.")
            for item in literal_forms(form.get("items", {})):
                yield from members(item, f"{prefix}{name}[].")


def properties_table(schema: Schema) -> str:
    rows = []
    for name, member, is_required in members(schema):
        rows.append(
            [
                page.text(f"`{name}`") + (' <span class="tag">required</span>' if is_required else ""),
                page.text(type_of(member)) + (' <span class="tag">bindable</span>' if is_bindable(member) else ""),
                page.text(f"`{json.dumps(member['default'])}`") if "default" in member else "",
                page.text(member.get("description", USUAL_MEANINGS.get(name, ""))),
            ]
        )
    return page.table(["Name", "Takes", "Default", "Meaning"], rows)
