"""Times the package beside `safari` and reasoning-gym, in processor seconds, and prints the rows as JSON.

Usage: python compare.py SAFARI BOARDS_FILE
"""

import json
import resource
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

import gymnasium
import numpy
import reasoning_gym  # type: ignore[import-not-found]
import safari_rush

Row = dict[str, object]
T = TypeVar("T")

ITEMS = 500
MOVES = (3, 30)
ENV = "safari_rush:SafariRush-v0"
STEPS = 200
SOLVE_ALL = """
import pathlib, sys, safari_rush
puzzles = safari_rush.parse(pathlib.Path(sys.argv[1]).read_text())
print(*(puzzle.solve().length for puzzle in puzzles))
"""


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def run(*command: str) -> tuple[str, float]:
    """The output of a command, and its time with the start-up."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(command, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def row(task: str, items: int, seconds: float, rival: str, rival_seconds: float) -> Row:
    return {"task": task, "items": items, "seconds": seconds, "rival": rival, "rival_seconds": rival_seconds}


def solving(safari: str, boards: str) -> Row:
    """Whole processes, in turns, and the fastest of three for each."""
    turns = [(run(sys.executable, "-c", SOLVE_ALL, boards), run(safari, boards)) for _ in range(3)]
    (lengths, seconds), (lines, rival_seconds) = (
        min(side, key=lambda turn: turn[1]) for side in zip(*turns, strict=True)
    )
    if lengths.split() != [line.split()[3] for line in lines.splitlines() if line.startswith("solution ")]:
        sys.exit("the package and safari disagree on a length")
    return row("Solve 6x6 boards", len(lengths.split()), seconds, "safari", rival_seconds)


def grading(dataset: Any) -> list[Row]:
    """Both read the board and replay a shortest solution. Only the package also proves it shortest."""
    entries = list(dataset)
    # Its answers name the cars as its questions do, which often differs from the `board_config` beside them.
    boards = [entry["question"].split("Board:")[1] for entry in entries]
    answers = [
        " ".join(f"{move.piece}{'+' if move.direction in ('right', 'down') else '-'}{move.distance}" for move in moves)
        for moves in (safari_rush.Puzzle.parse(board).solve().moves or [] for board in boards)
    ]

    def grade_all() -> int:
        return sum(puzzle.grade(answer).is_right for puzzle, answer in zip(puzzles, answers, strict=True))

    scores, rival_seconds = timed(lambda: sum(map(dataset.score_answer, answers, entries)))
    puzzles, reading = timed(lambda: [safari_rush.Puzzle.parse(board) for board in boards])
    (right, first), (_, again) = timed(grade_all), timed(grade_all)
    if not right == scores == ITEMS:
        sys.exit(f"of {ITEMS} shortest solutions, the package accepts {right} and reasoning-gym {scores}")
    rival = "reasoning-gym, which only replays"
    return [
        row("Grade a first answer to each board", ITEMS, reading + first, rival, rival_seconds),
        row("Grade a further answer", ITEMS, again, rival, rival_seconds),
    ]


def stepping(distance: bool) -> Row:
    """256 environments with their masks, on legal actions that a first pass has chosen."""
    pool = safari_rush.generate((3, 10), items=(1, 100), size=6)
    envs = [
        gymnasium.make_vec(ENV, 256, mode, puzzles=pool, distance=distance) for mode in ("vector_entry_point", "sync")
    ]
    random, actions = numpy.random.default_rng(0), []
    mask = envs[0].reset(seed=0)[1]["action_mask"]
    for _ in range(STEPS):
        actions.append((random.random(mask.shape) + mask).argmax(axis=1))
        mask = envs[0].step(actions[-1])[-1]["action_mask"]

    def play(env: Any) -> float:
        env.reset(seed=0)
        return timed(lambda: all(env.step(each) for each in actions))[1]

    task = "Step 256 environments" + ", with distances" * distance
    return row(
        task, 256 * STEPS, min(play(envs[0]) for _ in range(3)), "the single environment in a vector", play(envs[1])
    )


def main() -> None:
    safari, boards = sys.argv[1:]
    warnings.simplefilter("ignore", safari_rush.FormatWarning)
    dataset, loading = timed(
        lambda: reasoning_gym.create_dataset("rush_hour", min_moves=MOVES[0], max_moves=MOVES[1], size=ITEMS, seed=1)
    )
    _, drawing = timed(lambda: list(dataset))
    _, seconds = timed(lambda: safari_rush.generate(MOVES, items=(1, ITEMS), size=6))
    rival = "reasoning-gym, which draws from a stored list"
    generating = row("Generate 6x6 puzzles of 3 to 30 moves", ITEMS, seconds, rival, loading + drawing)
    print(
        json.dumps([solving(safari, boards), *grading(dataset), generating, stepping(False), stepping(True)], indent=1)
    )


if __name__ == "__main__":
    main()
