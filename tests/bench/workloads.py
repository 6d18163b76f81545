#!/usr/bin/env python3
"""Usage: workloads.py PART PROGRAM SHARED SCRATCH

Times PROGRAM on the streams that the tools in SHARED write. The streams and the baselines go into SCRATCH. PART is:
  web_core  against the newest @a2ui/web_core, which it installs with npm
  native    against the crate a2ui-base, which it builds with cargo
  growth    against itself, at ten times the size
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RUNS = 7
# How many times faster than web_core we want to be.
STREAMS = {"data-updates": 50, "trickle": 80, "big-list": 500, "big-model": 8}
# Each shape, its smaller size, the command on which its cost shows, and the exit code at ten times the size.
SHAPES = [
    ("steps", 400, "dump", 0),
    ("sorted_table", 4000, "profile", 0),
    ("turns", 300, "check", 0),
    ("queries", 100, "check", 0),
    ("queries", 200, "check", 1),  # The size that grow.py takes. Those past the limit of 1,024 are errors.
    ("share_of_sum", 400, "check", 0),
]


@dataclass
class Cost:
    ms: float
    megabytes: float


def run(command: list[str | Path], timed_by: str = "", check: Callable[[Any], None] = lambda _: None,
        exit_code: int = 0) -> Cost:
    """The CPU time is that of the whole process, or else the one under `timed_by` in its JSON, which `check` sees."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        output = child.stdout.read() if child.stdout else b""
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != exit_code:
        sys.exit(f"{' '.join(map(str, command))} failed")
    ms = (usage.ru_utime + usage.ru_stime) * 1000
    if timed_by:
        result = json.loads(output)
        check(result)
        ms = result[timed_by]
    return Cost(ms, usage.ru_maxrss / 1024)


def profile(program: Path, stream: Path) -> Cost:
    return run([program, "profile", stream], "apply_ms")


def in_turns(*works: Callable[[], Cost]) -> list[Cost]:
    """Medians. What takes more than ten seconds runs once."""
    costs: list[list[Cost]] = [[] for _ in works]
    for _ in range(RUNS):
        for work, so_far in zip(works, costs):
            if not so_far or so_far[0].ms < 10_000:
                so_far.append(work())
    return [Cost(statistics.median(c.ms for c in runs), statistics.median(c.megabytes for c in runs)) for runs in costs]


def growth(small: Callable[[], Cost], large: Callable[[], Cost]) -> tuple[Cost, Cost]:
    """The median pair. Small runs surround each large one, so that both meet the same state of the machine."""
    pairs: list[tuple[Cost, Cost]] = []
    for _ in range(RUNS):
        before, tenfold, after = [small() for _ in range(4)], large(), [small() for _ in range(4)]
        pairs.append((Cost(statistics.mean(cost.ms for cost in before + after), before[0].megabytes), tenfold))
    return sorted(pairs, key=lambda pair: pair[1].ms / pair[0].ms)[RUNS // 2]


def report(work: str, ours: float, baseline: float, unit: str, target: float, is_speed_up: bool = False) -> None:
    ratio = baseline / ours if is_speed_up else ours / baseline
    is_missed = ratio < target if is_speed_up else ratio > target
    print(f"  {work:58} {ours:8.1f} {unit} against {baseline:8.1f} {unit}  {ratio:6.2f}x{' faster' * is_speed_up}"
          f"  (target {target:g}x{', MISSED' * is_missed})", flush=True)


def install_web_core(shared: Path, folder: Path) -> str:
    """Returns its version. The shared scripts are copied beside it, since Node looks for packages from their folder."""
    folder.mkdir(exist_ok=True)
    for script in shared.glob("tools/*.mjs"):
        shutil.copyfile(script, folder / script.name)
    (folder / "package.json").write_text("{}")
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error",
                    "--prefer-online", "@a2ui/web_core@latest"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return json.loads((folder / "node_modules/@a2ui/web_core/package.json").read_text())["version"]


def check_web_core(result: Any) -> None:
    if result["rejected"] or not result["nodes"]:
        sys.exit(f"web_core did not take the stream: {result}")


def against_web_core(program: Path, shared: Path, scratch: Path) -> None:
    if not shutil.which("npm"):
        print("  skipped: it needs npm")
        return
    folder = scratch / "web_core"
    peer_name = f"web_core {install_web_core(shared, folder)}"
    subprocess.run([sys.executable, shared / "tools/workloads.py", scratch, "1", "10"], check=True)
    for name, speed_up in STREAMS.items():
        stream, large = scratch / f"{name}-x1.jsonl", scratch / f"{name}-x10.jsonl"
        ours, peer = in_turns(partial(profile, program, stream),
                              partial(run, ["node", folder / "peer_bench.mjs", stream], "cpu_ms", check_web_core))
        report(f"{name}, against {peer_name}", ours.ms, peer.ms, "ms", speed_up, is_speed_up=True)
        report(f"{name}, peak memory", ours.megabytes, peer.megabytes, "MB", 0.5)
        ours, tenfold = growth(partial(profile, program, stream), partial(profile, program, large))
        report(f"{name} at ten times the size, against itself", tenfold.ms, ours.ms, "ms", 12)
        report(f"{name} at ten times the size, peak memory", tenfold.megabytes, ours.megabytes, "MB", 12)

    small = shared / "cases/official/v0_9/00_complex-layout.json"
    ours, peer = in_turns(lambda: run([program, "check", small]), lambda: run(["node", folder / "oracle.mjs", small]))
    report("check of a small file, the whole process", ours.ms, peer.ms, "ms", 5, is_speed_up=True)


def build_native_peer(folder: Path) -> str:
    """Returns the crate's version. It builds a copy, since cargo writes its lock file beside the manifest."""
    shutil.copytree(HERE / "native_peer", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target", "*.lock"))
    subprocess.run(["cargo", "build", "--release", "--quiet", "--target-dir", "target"], cwd=folder, check=True)
    return subprocess.check_output(["cargo", "pkgid", "a2ui-base"], cwd=folder, text=True).strip().rpartition("@")[2]


def report_core(program: Path, stream: Path, peer_name: str, command: list[str | Path]) -> bool:
    """Returns whether that core ends with the same data model as we do."""
    model = json.loads(subprocess.check_output([program, "dump", stream]))["surfaces"][0]["dataModel"]
    messages = map(json.loads, stream.read_text().splitlines())
    ids = {item["id"] for message in messages for item in message.get("updateComponents", {}).get("components", [])}
    agrees = True

    def check(result: Any) -> None:
        nonlocal agrees
        if result["components"] != len(ids):
            sys.exit(f"{peer_name} kept {result['components']} of the {len(ids)} components of {stream.name}")
        agrees &= result["model"] == model

    ours, peer = in_turns(partial(profile, program, stream), partial(run, [*command, stream], "cpu_ms", check))
    work = f"{stream.stem.removesuffix('-x1')}, against {peer_name}{'' if agrees else ', whose data differs'}"
    report(work, ours.ms, peer.ms, "ms", 2, is_speed_up=True)
    return agrees


def against_native_peer(program: Path, shared: Path, scratch: Path) -> None:
    if not shutil.which("cargo"):
        print("  skipped: it needs cargo")
        return
    folder = scratch / "native_peer"
    peer_name = f"a2ui-base {build_native_peer(folder)}"
    python = HERE.parents[1] / ".deps/agents/bin/python"
    subprocess.run([sys.executable, shared / "tools/workloads.py", scratch, "1"], check=True)
    for name in STREAMS:
        stream = scratch / f"{name}-x1.jsonl"
        if report_core(program, stream, peer_name, [folder / "target/release/native_peer"]):
            continue
        # Version 0.3.1 drops an array when a write goes to a member of one of its items, and then has less to do.
        if python.exists():
            report_core(program, stream, "the official Python core", [python, folder / "official_core.py"])
        else:
            print(f"  skipped: {name} against the official Python core, which ./run test installs")


def against_itself(program: Path, shared: Path, scratch: Path) -> None:
    for shape, size, command, large_exit_code in SHAPES:
        works: list[Callable[[], Cost]] = []
        for n, exit_code in ((size, 0), (10 * size, large_exit_code)):
            stream = scratch / f"{shape}-{n}.txt"
            stream.write_bytes(subprocess.check_output([sys.executable, "-B", shared / "tools/grow.py", shape, str(n)]))
            works.append(partial(run, [program, command, stream], exit_code=exit_code))
        small, tenfold = growth(*works)
        report(f"{shape} at {10 * size:,}, against itself at {size:,}", tenfold.ms, small.ms, "ms", 13)


PARTS = {"web_core": against_web_core, "native": against_native_peer, "growth": against_itself}


def main(part: str, program: Path, shared: Path, scratch: Path) -> None:
    if not shared.is_dir():
        print("  skipped: it needs ../shared")
        return
    scratch.mkdir(parents=True, exist_ok=True)
    PARTS[part](program, shared, scratch)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(Path, sys.argv[2:])) if len(sys.argv) == 5 and sys.argv[1] in PARTS else __doc__)
