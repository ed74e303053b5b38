"""Runs `safari` on a file, holds its answers to the known ones, and sums up its statistics."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from .errors import FailedError
from .inputs import UNKNOWN, UNSOLVABLE, PuzzleFile
from .process import Run, measure
from .results import Figures

# How often `solve_in_turns` runs each variant.
REPEATS = 3


@dataclass(frozen=True)
class Solved:
    run: Run
    answers: list[Figures]

    def figures(self) -> Figures:
        def column(key: str) -> list[float]:
            return [answer[key] for answer in self.answers]

        return {
            "problems": len(self.answers),
            "timeouts": sum(answer["outcome"] == "timeout" for answer in self.answers),
            **{key: sum(column(key)) for key in ("nodes", "generated", "heuristic_nodes")},
            "mean_h": round(mean(column("avg_h")), 1),
            "cutoff_min": min(column("cutoff_min")),
            "cutoff_avg": round(mean(column("cutoff_avg")), 1),
            "cutoff_max": max(column("cutoff_max")),
            **self.run.cost(),
        }


def agrees(answer: Figures, known: str) -> bool:
    """Whether an answer, or after a timeout its bounds, fit the known length."""
    if known == UNKNOWN:
        return True
    if answer["outcome"] != "timeout":
        return known == (UNSOLVABLE if answer["outcome"] == "unsolvable" else str(answer["length"]))
    upper_bound = answer.get("upper_bound")
    if known == UNSOLVABLE:
        return upper_bound is None
    return bool(answer["lower_bound"] <= int(known) <= (upper_bound or int(known)))


def checked(run: Run, puzzles: PuzzleFile) -> Solved:
    """Reads the output of `safari --json`. Fails if an answer is wrong."""
    answers = [json.loads(line) for line in run.output.splitlines()]
    for answer, known in zip(answers, puzzles.lengths, strict=True):
        if not agrees(answer, known):
            raise FailedError(f"{puzzles.path.name}: the length is {known}, but the answer is {json.dumps(answer)}")
    return Solved(run, answers)


def solve(safari: Path, puzzles: PuzzleFile, *flags: str) -> Solved:
    return checked(measure([safari, "--json", *flags, puzzles.path]), puzzles)


def solve_in_turns(safari: Path, puzzles: PuzzleFile, variants: Sequence[Sequence[str]] = ((),)) -> list[Solved]:
    """The median run with each list of flags. They take turns, so that a change in the machine's speed hits all alike."""
    rounds = [[solve(safari, puzzles, *flags) for flags in variants] for _ in range(REPEATS)]
    return [sorted(runs, key=lambda solved: solved.run.seconds)[REPEATS // 2] for runs in zip(*rounds, strict=True)]
