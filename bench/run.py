#!/usr/bin/env python3
"""Benchmarks ./safari beside the breadth-first baselines, and writes bench/results.json.

Every length is compared with the known one. The sets in ../shared are measured where that folder exists.
"""

from __future__ import annotations

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE = ROOT.parent / "shared/outside"
SAFARI = str(ROOT / "safari")
Figures = dict[str, Any]

SETS = [OUTSIDE / "cards.data", *(ROOT / f"puzzles/{name}.data" for name in ("deep", "vast", "fiendish", "blocked"))]
# A variant's name, its algorithm, what it turns off, and whether it is too slow for the fiendish set.
VARIANTS: list[tuple[str, str, list[str], bool]] = [
    ("without sleep", "astar", ["sleep"], False),
    ("without merging", "astar", ["merging"], False),
    ("without covering", "astar", ["covering"], False),
    ("without refinement", "astar", ["refinement"], False),
    ("without heuristic", "astar", ["heuristic"], False),
    ("without symmetry", "astar", ["symmetry"], False),
    ("without orientation", "astar", ["orientation"], True),
    ("without decoupling", "astar", ["decoupling"], True),
    ("textbook A*", "astar", ["decoupling", "orientation", "refinement"], True),
    ("IDA*", "ida", [], True),
]


def measure(command: Sequence[str], stdin: Path) -> tuple[str, float, float]:
    """Returns a command's output, its wall time in seconds and its peak memory in MB."""
    with stdin.open("rb") as source, tempfile.TemporaryFile("w+") as sink:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed on {stdin}")
        sink.seek(0)
        return sink.read(), seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def solve(puzzles: Path, lengths: Sequence[str], flags: Sequence[str] = (), runs: int = 1) -> Figures:
    """The figures of `safari` on a set, from the median run. Exits if a length is wrong."""
    measured = sorted((measure([SAFARI, "--json", *flags], puzzles) for _ in range(runs)), key=lambda run: run[1])
    output, seconds, megabytes = measured[runs // 2]
    answers = [json.loads(line) for line in output.splitlines()]
    for answer, length in zip(answers, lengths, strict=True):
        found = "-" if answer["length"] is None else str(answer["length"])
        if answer["outcome"] != "timeout" and length not in (found, "?"):
            sys.exit(f"{puzzles.name} {answer['id']} with {flags}: length {found} instead of {length}")
    return {
        "nodes": sum(answer["nodes"] for answer in answers),
        "generated": sum(answer["generated"] for answer in answers),
        "heuristic_nodes": sum(answer["heuristic_nodes"] for answer in answers),
        "seconds": round(seconds, 3),
        "megabytes": round(megabytes),
        "mean_h": round(sum(answer["avg_h"] for answer in answers) / len(answers), 1),
        "timeouts": sum(answer["outcome"] == "timeout" for answer in answers),
        "answers": [[each["id"], each["length"], each["nodes"] + each["heuristic_nodes"]] for each in answers],
    }


def without_answers(figures: Figures) -> Figures:
    return {key: value for key, value in figures.items() if key != "answers"}


def baseline(name: str, folder: str) -> str:
    executable = str(Path(folder) / name)
    subprocess.run(
        ["rustc", "--edition", "2024", "-O", "-o", executable, ROOT / f"bench/baseline/{name}.rs"], check=True
    )
    return executable


def safari_set(puzzles: Path, plain: str) -> Figures:
    print(puzzles.stem, file=sys.stderr)
    lengths = [line.split()[1] for line in puzzles.with_suffix(".lengths").read_text().splitlines()]
    output, seconds, megabytes = measure([plain], puzzles)
    states = [int(line.split()[2]) for line in output.splitlines()]
    default = solve(puzzles, lengths, runs=3)
    variants: Figures = {}
    for name, algorithm, without, is_slow in VARIANTS:
        if puzzles.stem in ("cards", "vast") or (puzzles.stem == "fiendish" and not is_slow):
            flags = ["--algorithm", algorithm, "--memory", "4000", *(f"--without={each}" for each in without)]
            variants[name] = without_answers(solve(puzzles, lengths, flags))
    if puzzles.stem == "cards":
        flags = ["--algorithm", "ida", "--without=transpositions", "-t", "0.2"]
        variants["IDA* without transpositions"] = without_answers(solve(puzzles, lengths, flags))
    return {
        "problems": len(lengths),
        "baseline": {"nodes": sum(states), "seconds": round(seconds, 3), "megabytes": round(megabytes)},
        "default": without_answers(default),
        "variants": variants,
        "nodes_each": [[theirs, ours[2]] for theirs, ours in zip(states, default["answers"], strict=True)],
    }


def classic(plain: str) -> Figures:
    puzzles = OUTSIDE / "rush_18k.txt"
    lengths = [str(int(line.split()[0])) for line in puzzles.read_text().splitlines()]
    _, seconds, _ = measure([plain], puzzles)
    default = without_answers(solve(puzzles, lengths, runs=3))
    return {"problems": len(lengths), "baseline": {"seconds": round(seconds, 3)}, "default": default}


def amsterdam() -> Figures:
    known = dict(line.split() for line in (OUTSIDE / "amsterdam/slides.lengths").read_text().splitlines())
    results: Figures = {}
    for board in sorted((OUTSIDE / "amsterdam").glob("*.csv"), key=lambda path: path.stem[-1]):
        figures = solve(board, [known.get(board.stem, "?")], ["-t", "120", str(board)])
        results[board.stem.removeprefix("Rushhour")] = without_answers(figures) | {"length": figures["answers"][0][1]}
    return results


def processor() -> str:
    info = Path("/proc/cpuinfo")
    names = [line for line in info.read_text().splitlines() if line.startswith("model name")] if info.exists() else []
    return f"{names[0].split(': ')[1] if names else platform.machine()}, {os.cpu_count()} cores"


def main() -> None:
    results: Figures = {"processor": processor()}
    with tempfile.TemporaryDirectory() as folder:
        plain = baseline("safari_bfs", folder)
        results["sets"] = {puzzles.stem: safari_set(puzzles, plain) for puzzles in SETS if puzzles.exists()}
        if OUTSIDE.exists():
            # The classic boards' answers make this script large, and no child's peak memory shows as less.
            results |= {"amsterdam": amsterdam(), "classic": classic(baseline("classic_bfs", folder))}
    draft = ROOT / "bench/results.json.new"
    draft.write_text(json.dumps(results, indent=1) + "\n")
    draft.replace(ROOT / "bench/results.json")


if __name__ == "__main__":
    main()
