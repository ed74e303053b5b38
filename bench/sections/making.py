"""The census, the enumeration and the generator."""

import json
import math
import time
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import mean

from ..errors import FailedError
from ..inputs import shared
from ..process import Run, measure
from ..programs import Settings, baseline
from ..results import Figures

# The baseline would take minutes over every board, so it gets one in this many.
BASELINE_STRIDE = 10
CENSUS_SAMPLES = {"plain": (3000, []), "images": (24000, ["--images"]), "record": (24000, ["--at-least=425"])}
ENUMERATED_SHARDS = 29
PACKS = {"bulk": (1000, ["--size=6", "--moves=3..30"]), "expert": (100, ["--moves=30..60"])}


def run_json(safari: Path, *arguments: str | Path) -> tuple[list[Figures], Run]:
    run = measure([safari, *arguments, "--jobs=1", "--json"])
    return [json.loads(line) for line in run.output.splitlines()], run


def confirm(boards: list[tuple[str, int]]) -> Figures:
    """Has the breadth-first baseline confirm the length of each Safari board, and returns what that took."""
    run = measure([baseline("safari_bfs")], "".join(board for board, _ in boards))
    answers = [line.split() for line in run.output.splitlines()]
    if [answer[1] for answer in answers] != [str(length) for _, length in boards]:
        raise FailedError("safari_bfs disagrees about a length")
    return {"boards": sum(int(answer[2]) for answer in answers), **run.cost()}


def census(settings: Settings, _: str) -> Figures:
    """Boards a second in the census, beside the breadth-first baseline."""
    clusters, run = run_json(settings.safari, "census", shared("outside/clusters.csv"))
    hardest = [(cluster["hardest"], cluster["max_length"]) for cluster in clusters if cluster["hardest"]]
    ours = {"boards": sum(cluster["size"] for cluster in clusters), **run.cost()}
    return {"clusters": len(clusters), "default": ours, "baseline": confirm(hardest[::BASELINE_STRIDE])}


def whole_census(settings: Settings, name: str) -> Figures:
    """The time for a sample of the clusters, from which that for all of them is estimated."""
    size, flags = CENSUS_SAMPLES[name]
    _, run = run_json(settings.safari, "census", f"--sample={size}", "--seed=1", *flags)
    return {"sample": size, "flags": flags, "default": run.cost()}


def enumeration(settings: Settings, _: str) -> Figures:
    """One shard of the 6x6 puzzles on one thread and on two, beside the brute-force baseline on 5x5."""
    theirs, small = (
        measure([baseline("classic_census"), "5", "0"]),
        run_json(settings.safari, "enumerate", "--size=5")[0],
    )
    if sorted(int(line.split()[0]) for line in theirs.output.splitlines()) != sorted(each["length"] for each in small):
        raise FailedError("classic_census disagrees about the 5x5 puzzles")
    figures: Figures = {"shards": ENUMERATED_SHARDS, "baseline": theirs.cost()}
    for name, jobs in (("default", 1), ("two_threads", 2)):
        started = time.monotonic()
        run = measure([settings.safari, "enumerate", f"--shard=1/{ENUMERATED_SHARDS}", f"--jobs={jobs}"])
        figures[name] = {"wall": round(time.monotonic() - started, 2), **run.cost()}
    return figures


def pieces_by_lane(grid: str) -> Counter[tuple[str, int, int]]:
    """How many pieces of each length lie in each row, and stand in each column."""
    rows = grid.split()
    lanes = {"row": rows, "column": ["".join(column) for column in zip(*rows, strict=True)]}
    return Counter(
        (kind, number, length)
        for kind, lines in lanes.items()
        for number, line in enumerate(lines)
        for name, length in Counter(line).items()
        if name.isalpha() and length > 1
    )


def pieces_by_place(grid: str) -> set[frozenset[tuple[int, int]]]:
    """The cells of each piece."""
    names = {(r, c): name for r, row in enumerate(grid.split()) for c, name in enumerate(row) if name.isalpha()}
    return {frozenset(cell for cell in names if names[cell] == name) for name in names.values()}


def variety(puzzles: list[Figures]) -> Figures:
    """How alike the puzzles are, by the places of their pieces and by their lanes alone."""
    placed = [pieces_by_place(puzzle["board"]) for puzzle in puzzles]
    near_twins = sum(max(len(first - second), len(second - first)) <= 1 for first, second in combinations(placed, 2))
    boards = [pieces_by_lane(puzzle["board"]) for puzzle in puzzles]
    nearest = [math.inf] * len(boards)
    for (i, first), (j, second) in combinations(enumerate(boards), 2):
        difference = max(first.total(), second.total()) - (first & second).total()
        nearest[i], nearest[j] = min(nearest[i], difference), min(nearest[j], difference)
    return {"near_twins": near_twins, "nearest": round(mean(nearest), 2)}


def generate(settings: Settings, name: str) -> Figures:
    """Packs from `generate --items`, beside `--count`."""
    count, flags = PACKS[name]
    items = f"--items=1..{count}"
    variants = {"count": [f"--count={count}"], "items": [items]}
    if name == "bulk":
        variants["minimal"] = [items, "--minimal"]
        variants["different"] = [items, "--minimal", "--least-difference=2"]
    figures = {}
    for variant, choice in variants.items():
        puzzles, run = run_json(settings.safari, "generate", "--seed=1", *flags, *choice)
        figures[variant] = {"puzzles": len(puzzles), **run.cost()}
        if name == "bulk":
            figures[variant] |= variety(puzzles)
        elif variant == "items":
            confirm([(puzzle["board"], puzzle["length"]) for puzzle in puzzles[::BASELINE_STRIDE]])
    return {"variants": figures}
