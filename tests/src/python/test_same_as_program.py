"""The package gives what the program gives."""

import importlib.metadata
import json
import os
import subprocess

import pytest

import ima2ui
from streams import CHECKOUT, FORM, SAMPLES, as_reply, message, surface, text

PROGRAM = os.environ.get("IMA2UI_PROGRAM")
OFFICIAL = CHECKOUT.parent / "shared/cases/official"

pytestmark = pytest.mark.skipif(not PROGRAM, reason="IMA2UI_PROGRAM does not name the program.")


def program(*arguments, **options):
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    ended = subprocess.run([PROGRAM, *arguments, *flags], capture_output=True, check=False)
    assert ended.returncode in (0, 1), ended.stderr
    return ended.stdout


def test_the_version():
    assert importlib.metadata.version("ima2ui") in program("--version").decode().split()


@pytest.mark.skipif(not OFFICIAL.is_dir(), reason="There is no ../shared/cases/official.")
def test_the_dumps_of_the_official_cases():
    cases = [case for case in sorted(OFFICIAL.glob("*/*.json")) if not case.name.endswith(".expected.json")]
    assert cases
    for case in cases:
        assert ima2ui.dump(case) == json.loads(program("dump", case)), case


@pytest.mark.parametrize(
    ("name", "options"), [("bug-report", {}), ("entity-inspector", {"width": 320, "height": 300, "scale": 1.5})]
)
def test_the_layout(name, options):
    file = SAMPLES / f"{name}.jsonl"
    assert ima2ui.dump(file, layout=True, **options) == json.loads(program("dump", file, "--layout", **options))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("frame-profile", {}),
        ("sky-packs", {"theme": "light", "locale": "de-DE"}),
        ("inventory", {"theme": "parchment", "width": 600}),
        ("quest-offer", {"theme": CHECKOUT / "samples/skins/sci-fi/skin.json"}),
        ("bug-report", {"theme": "imgui", "height": 300, "scale": 2}),
    ],
)
def test_the_bytes_of_a_picture(name, options, tmp_path):
    file = SAMPLES / f"{name}.jsonl"
    program("render", file, "-o", tmp_path / "out.png", **options)
    assert ima2ui.render(file, **options).png == (tmp_path / "out.png").read_bytes()


@pytest.mark.parametrize("options", [{}, {"strict": True}])
def test_the_problems(options, tmp_path):
    components = [
        {"id": "root", "component": "Column", "children": ["title", "photo", "late"]},
        {**text("title", {"path": "/titel"}), "colour": "red"},
        {"id": "photo", "component": "Image", "url": "missing.png"},
    ]
    faulty = tmp_path / "faulty.txt"
    faulty.write_text(as_reply([*FORM, *surface(components, {"title": "Hi"}, "t"), message("deleteSurface", "u")]))
    assert len(ima2ui.check(faulty, **options)) > 1
    for file in (faulty, SAMPLES / "sky-packs.jsonl", SAMPLES / "death-map.jsonl"):
        expected = [
            ima2ui.Problem(surface_id=problem.pop("surfaceId"), **problem)
            for problem in json.loads(program("check", file, "--json", **options))
        ]
        assert ima2ui.check(file, **options) == expected
