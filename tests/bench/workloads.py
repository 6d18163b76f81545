#!/usr/bin/env python3
"""Usage: workloads.py PROGRAM SHARED SCRATCH

Runs the shared workloads through `ima2ui profile` and through web_core, which it installs into SCRATCH with npm.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

RUNS = 7
SPEED_UPS = {"data-updates": 15, "trickle": 10, "big-list": 500, "big-model": 2}


@dataclass
class Cost:
    ms: float
    megabytes: float


def run(command: list[str | Path], timed_by: str = "") -> Cost:
    """The CPU time is that of the whole process, or else the one that it prints under the key `timed_by`."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        output = child.stdout.read() if child.stdout else b""
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(map(str, command))} failed")
    ms = json.loads(output)[timed_by] if timed_by else (usage.ru_utime + usage.ru_stime) * 1000
    return Cost(ms, usage.ru_maxrss / 1024)


def in_turns(*works: Callable[[], Cost]) -> list[Cost]:
    """Medians. What takes more than ten seconds runs once."""
    costs: list[list[Cost]] = [[] for _ in works]
    for _ in range(RUNS):
        for work, so_far in zip(works, costs):
            if not so_far or so_far[0].ms < 10_000:
                so_far.append(work())
    return [Cost(statistics.median(c.ms for c in runs), statistics.median(c.megabytes for c in runs)) for runs in costs]


def growth(small: Callable[[], Cost], large: Callable[[], Cost]) -> tuple[Cost, Cost]:
    """The median pair. Runs of the small one surround the large one, so that both meet the same state of the machine."""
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


def install_peer(shared: Path, scratch: Path) -> Path:
    for file in [*shared.glob("tools/*.*"), *shared.glob("spec/**/*.json")]:
        copy = scratch / file.relative_to(shared)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    tools = scratch / "tools"
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"], cwd=tools, check=True,
                   env={**os.environ, "OPENUI_TELEMETRY_DISABLED": "1"})
    return tools


def main(program: Path, shared: Path, scratch: Path) -> None:
    if not shared.is_dir() or not shutil.which("npm"):
        print("  skipped: it needs ../shared and npm")
        return
    tools = install_peer(shared, scratch)
    subprocess.run([sys.executable, tools / "workloads.py", scratch], check=True)
    for name, speed_up in SPEED_UPS.items():
        def profile(scale: int, name: str = name) -> Cost:
            return run([program, "profile", scratch / f"{name}-x{scale}.jsonl"], "apply_ms")

        ours, peer = in_turns(
            lambda: profile(1),
            lambda name=name: run(["node", tools / "peer_bench.mjs", scratch / f"{name}-x1.jsonl"], "cpu_ms"))
        report(name, ours.ms, peer.ms, "ms", speed_up, is_speed_up=True)
        report(f"{name}, peak memory", ours.megabytes, peer.megabytes, "MB", 0.5)
        ours, tenfold = growth(lambda: profile(1), lambda: profile(10))
        report(f"{name} at ten times the size, against itself", tenfold.ms, ours.ms, "ms", 12)
        report(f"{name} at ten times the size, peak memory", tenfold.megabytes, ours.megabytes, "MB", 12)

    small = shared / "cases/official/v0_9/00_complex-layout.json"
    ours, peer = in_turns(lambda: run([program, "check", small]), lambda: run(["node", tools / "oracle.mjs", small]))
    report("check of a small file, the whole process", ours.ms, peer.ms, "ms", 5, is_speed_up=True)


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])) if len(sys.argv) == 4 else __doc__)
