"""Each command in the manual is run. One that needs a server or a long build is checked word by word."""

import functools
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from pages import CHECKOUT, PAGES, blocks, inline_code, name_of

BUILD = Path(os.environ["IMA2UI_BUILD"])
RUN_COMMANDS = re.findall(r"^    (\w+)\) ", (CHECKOUT / "run").read_text(), re.MULTILINE)
#: Of these only the files are checked. tests/package, tests/src/csharp and tests/src/python use the first five.
OTHER_PROGRAMS = {"c++", "dotnet", "pip", "pytest", "python", "python3.12", "llama-server", "mkdir", "ssh"}
#: The profiler's zones, and a flag of the linker's.
LOOK_ALIKES = re.compile(r"ima2ui (update|apply|evaluate|layout|draw|post)|--gc-sections")


def block_commands(page):
    """A tutorial's are run as it is followed."""
    scripts = [block.text for block in blocks(page) if block.language == "sh" and page.parent.name != "tutorials"]
    return "".join(scripts).replace("\\\n", "").splitlines()


def inline_commands(page):
    found = [code for code in inline_code(page) if re.match(r"ima2ui |\./run|build/bin/|cmake |--\w", code)]
    return [code for code in found if not LOOK_ALIKES.fullmatch(code)]


@functools.cache
def help_of(*subcommand):
    return subprocess.check_output([BUILD / "bin/ima2ui", *subcommand, "--help"], text=True)


def subcommands():
    return re.findall(r"^  (\w+)", help_of().partition("SUBCOMMANDS")[2], re.MULTILINE)


def check_flags(words, help_text):
    for flag, value in zip(words, [*words[1:], ""], strict=True):
        if flag == "--":
            return
        if re.match(r"--?\w", flag):
            described = re.search(rf"^ [ ,h-]*(?<![\w-]){flag}\b(?!-)(?: TEXT:\{{(.*?)\}})?", help_text, re.MULTILINE)
            assert described, flag
            assert not described[1] or not value or set(value.split("|")) <= set(described[1].split(",")), value


def check_program(words):
    if re.fullmatch("[a-z]+", words[0]):
        assert words[0] in subcommands()
        check_flags(words, help_of(words[0]))
    else:
        check_flags(words, help_of())


def check_run(words):
    if words and words[0] not in RUN_COMMANDS:
        return check_program(words)
    for name in filter(str.islower, words[1:]):
        if words[0] == "build":
            assert f"build {name}: " in (BUILD / "build.ninja").read_text()
        elif words[0] == "bench":
            assert re.search(rf'Group \w+\("{name}\b', "".join(map(Path.read_text, CHECKOUT.glob("tests/bench/*.cpp"))))
        elif words[0] == "agent":
            assert f"{name}) script=" in (CHECKOUT / "run").read_text()
    return None


def check_cmake(words):
    presets = json.loads((CHECKOUT / "CMakePresets.json").read_text())
    if "--preset" in words:
        kind = "buildPresets" if "--build" in words else "configurePresets"
        assert words[words.index("--preset") + 1] in [preset["name"] for preset in presets[kind]]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_block_says_its_language(page):
    assert all(block.language for block in blocks(page))


@pytest.mark.parametrize("command", sorted({c for p in PAGES for c in block_commands(p) + inline_commands(p)}))
def test_its_words_are_right(command):
    words = [word.strip("[]") for word in shlex.split(command, comments=True) if not re.match(r"[A-Z_]+=|&", word)]
    program, *arguments = words
    for word in words:
        if re.match(r"(cmake|samples|src|tests)/", word):
            assert (CHECKOUT / word).exists(), word
    if program == "ima2ui":
        check_program(arguments)
    elif program == "./run":
        check_run(arguments)
    elif program == "cmake":
        check_cmake(arguments)
    elif program.startswith("--"):
        check_flags(words, help_of() + "".join(map(help_of, subcommands())))
    elif program.startswith("build/bin/"):
        assert (BUILD / program.removeprefix("build/")).exists()
    else:
        assert Path(program).name in OTHER_PROGRAMS


def needs_no_server(command):
    return re.match(r"ima2ui |mkdir ", command) and not re.search(r"://| -- |^ima2ui attach", command)


@pytest.mark.parametrize("page", [p for p in PAGES if any(map(needs_no_server, block_commands(p)))], ids=name_of)
def test_it_runs(page, tmp_path):
    (tmp_path / "samples").symlink_to(CHECKOUT / "samples")
    (tmp_path / "ui-tests").mkdir()
    for folder in (tmp_path, tmp_path / "ui-tests"):
        (folder / "rename.jsonl").write_text(blocks(CHECKOUT / "docs/testing.md")[0].text)
    script = "\n".join(filter(needs_no_server, block_commands(page)))
    # With no display, a command that would open the window writes a picture.
    environment = {"PATH": f"{BUILD / 'bin'}:{os.defpath}", "HOME": str(tmp_path)}
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, check=True)
