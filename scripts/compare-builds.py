#!/usr/bin/env python3
"""Builds a commit and the last one from nothing, and prints the processor time of each build and of its solver.

    scripts/compare-builds.py COMMIT PUZZLES...

The solvers take turns on each file, so that a change in the machine's speed hits both alike. The fastest run counts.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

TURNS = 15


def processor_seconds(*command: str | Path) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return so_far() - before


def build(commit: str, folder: Path) -> float:
    folder.mkdir()
    archive = subprocess.run(["git", "archive", commit], stdout=subprocess.PIPE, check=True).stdout
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=folder, check=True)
    return processor_seconds("make", "-C", folder, "programs")


def print_row(work: str, base: float, head: float) -> None:
    print(f"| {work} | {base:.3f} s | {head:.3f} s | {head / base:.2f} |", flush=True)


def main(base: str, puzzles: list[Path]) -> None:
    os.environ.pop("CARGO_TARGET_DIR", None)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, "base"), Path(scratch, "head")]
        builds = [build(commit, folder) for commit, folder in zip([base, "HEAD"], folders, strict=True)]
        print(f"| Work | {base} | HEAD | Ratio |\n|---|---:|---:|---:|")
        print_row("make", *builds)
        for file in puzzles:
            turns = [[processor_seconds(folder / "safari", file) for folder in folders] for _ in range(TURNS)]
            print_row(file.name, *map(min, zip(*turns, strict=True)))


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(sys.argv[1], [Path(name).resolve(strict=True) for name in sys.argv[2:]])
