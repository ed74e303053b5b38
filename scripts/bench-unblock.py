#!/usr/bin/env python3
"""Times `unblock --engine clingo` on levels, and checks every plan with a replayer of its own.

A level is a clean Unblock file. Its shortest length is looked up in the `steps.lengths` beside it, which
has a line `NAME LENGTH` for each NAME.txt. The exit status is 1 if a plan is wrong or a run fails.
"""

from __future__ import annotations

import argparse
import os
import re
import resource
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED_LEVELS = ROOT.parent / "shared/outside/unblock"
WHEEL = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "clingo/clingo"
QUICK = 10  # CPU seconds. Runs within it are counted, and the textbook encoding gets no more.
MOVE = re.compile(r"move\(([a-z]),(-?1),(\d+)\)")


@dataclass
class Run:
    """One solver's work on one level."""

    outcome: str
    cpu: float
    wall: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f}" if self.outcome == "solved" else self.outcome


def solves(level: Path, plan: list[tuple[str, str, str]]) -> bool:
    """Whether the moves are legal, one at each instant, and reach the goal."""
    *rows, goal = level.read_text().split()
    owner = {(r, c): name for r, row in enumerate(rows) for c, name in enumerate(row)}

    def cells_and_axis(block: str) -> tuple[list[tuple[int, int]], int]:
        cells = sorted(cell for cell, name in owner.items() if name == block)
        return cells, int(cells[0][0] == cells[1][0])

    for instant, (block, step, stated) in enumerate(sorted(plan, key=lambda move: int(move[2])), 1):
        cells, axis = cells_and_axis(block)
        moved = [(r + int(step) * (1 - axis), c + int(step) * axis) for r, c in cells]
        if int(stated) != instant or any(owner.get(cell) not in (".", block) for cell in moved):
            return False
        owner.update(dict.fromkeys(cells, ".") | dict.fromkeys(moved, block))
    block, target = goal.split("=")
    cells, axis = cells_and_axis(block)
    return cells[0][axis] == int(target)


def children_cpu() -> float:
    """The user and system time of all finished subprocesses."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], stdin: str, level: Path, length: int, limit: int) -> Run:
    """Runs a solver for at most `limit` seconds of CPU time, and judges the last plan that it prints."""
    limited = ["sh", "-c", f'ulimit -t {limit}; exec "$@"', "sh", *command]
    cpu, wall = children_cpu(), time.monotonic()
    done = subprocess.run(limited, input=stdin, capture_output=True, text=True, check=False)
    cpu, wall = children_cpu() - cpu, time.monotonic() - wall
    plans = [MOVE.findall(line) for line in done.stdout.splitlines() if MOVE.match(line)] or [[]]
    was_killed = done.returncode == -signal.SIGKILL or "SIGKILL" in done.stderr
    if cpu >= limit or (was_killed and cpu >= limit / 2):
        return Run("timeout", cpu, wall)
    if len(plans[-1]) == length and solves(level, plans[-1]):
        return Run("solved", cpu, wall)
    print(done.stderr, end="", file=sys.stderr)
    return Run("WRONG" if plans[-1] else "FAILED", cpu, wall)


def output_of(*command: str | Path) -> str:
    """What a command prints."""
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def shortest_length(level: Path) -> int:
    """The length that `steps.lengths` gives for the level."""
    lines = (level.parent / "steps.lengths").read_text().splitlines()
    return int(dict(line.split() for line in lines)[level.stem])


def parse_arguments() -> argparse.Namespace:
    """The command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path, help="default: ../shared/outside/unblock/*.txt")
    parser.add_argument("--limit", type=int, default=120, help="CPU seconds for each run (default 120)")
    parser.add_argument("--plain", action="store_true", help="also run the encoding in clingo without flags")
    parser.add_argument("--textbook", action="store_true", help="also run textbook.lp, for 10 s a level")
    parser.add_argument("--programs", type=Path, default=ROOT, help="the folder with unblock and unblock-facts")
    default_clingo = os.environ.get("CLINGO") or (str(WHEEL) if WHEEL.exists() else "clingo")
    parser.add_argument("--clingo", default=default_clingo, help="default: %(default)s")
    arguments = parser.parse_args()
    arguments.levels = arguments.levels or sorted(SHARED_LEVELS.glob("*.txt"))
    if not arguments.levels:
        parser.error("name some levels")
    return arguments


def main() -> int:
    """Prints a row for each level, and a summary for each family of levels and each solver."""
    arguments = parse_arguments()
    programs, clingo, limit = arguments.programs.resolve(), arguments.clingo, arguments.limit
    encodings = {}
    if arguments.plain:
        encodings["plain"] = output_of(programs / "unblock", "--encoding"), limit
    if arguments.textbook:
        encodings["textbook"] = (ROOT / "bench/baseline/textbook.lp").read_text(), min(limit, QUICK)
    solvers = ["unblock", *encodings]
    print(f"{output_of(clingo, '--version').splitlines()[0]}; seconds of CPU time\n")
    print(f"{'level':12}{'length':>7}" + "".join(f"{solver:>10}" for solver in solvers))

    families: dict[tuple[str, str], list[Run]] = {}
    for level in arguments.levels:
        length, facts = shortest_length(level), output_of(programs / "unblock-facts", level)
        driver = [str(programs / "unblock"), "--engine", "clingo", "--clingo", clingo, str(level)]
        runs = [measure(driver, "", level, length, limit)]
        runs += [measure([clingo], facts + rules, level, length, most) for rules, most in encodings.values()]
        print(f"{level.stem:12}{length:7}" + "".join(f"{run!s:>10}" for run in runs), flush=True)
        for index, solver in enumerate(solvers):
            families.setdefault((level.stem.rstrip("0123456789"), solver), []).append(runs[index])

    quick = f"under {QUICK} s"
    print(f"\n{'family':12}{'solver':10}{quick:>11}{'total CPU':>11}{'most CPU':>10}{'most wall':>11}")
    for (family, solver), runs in families.items():
        solved = f"{sum(run.outcome == 'solved' and run.cpu < QUICK for run in runs)}/{len(runs)}"
        cpu, wall = [run.cpu for run in runs], [run.wall for run in runs]
        print(f"{family:12}{solver:10}{solved:>11}{sum(cpu):11.2f}{max(cpu):10.2f}{max(wall):11.2f}")
    return int(any(run.outcome in ("WRONG", "FAILED") for runs in families.values() for run in runs))


if __name__ == "__main__":
    sys.exit(main())
