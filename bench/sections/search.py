"""The search on Safari boards and on 6x6 boards: its nodes, its speed, and what each enhancement buys."""

import tempfile
from pathlib import Path

from ..errors import FailedError
from ..inputs import PuzzleFile, breadth_first_nodes, classic_boards, one_file_each, safari_set
from ..process import Run, measure
from ..programs import Settings, baseline
from ..results import Figures
from ..solving import solve, solve_in_turns

ENHANCEMENTS = ["sleep", "merging", "covering", "symmetry", "orientation", "refinement", "heuristic", "decoupling"]
# So much that no variant runs out of memory, which would measure something else.
AMPLE_MEMORY = "--memory=4000"
TEXTBOOK_LIMIT = 10
TABLELESS_LIMIT = 0.2
CRAMPED_LIMIT = 10
CRAMPED_MEGABYTES = {"fiendish": 20, "T4": 16}


def sets(settings: Settings, name: str) -> Figures:
    """Nodes, statistics and memory on each Safari set."""
    puzzles = safari_set(name)
    [ours] = solve_in_turns(settings.safari, puzzles)
    theirs = breadth_first_nodes(puzzles)
    each = [
        [nodes, answer["nodes"] + answer["heuristic_nodes"]] for nodes, answer in zip(theirs, ours.answers, strict=True)
    ]
    return {"default": ours.figures(), "baseline_nodes": sum(theirs), "nodes_each": each}


def run_baseline(name: str, puzzles: PuzzleFile, length_column: int) -> Run:
    run = measure([baseline(name)], puzzles.path.read_text())
    if [line.split()[length_column] for line in run.output.splitlines()] != puzzles.lengths:
        raise FailedError(f"{name} disagrees about a length in {puzzles.path.name}")
    return run


def breadth_first(settings: Settings, name: str) -> Figures:
    """Speed beside the breadth-first baselines, which take minutes and several GB on the larger sets."""
    puzzles = classic_boards() if name == "classic" else safari_set(name)
    theirs = run_baseline("classic_bfs", puzzles, 0) if name == "classic" else run_baseline("safari_bfs", puzzles, 1)
    [ours] = solve_in_turns(settings.safari, puzzles)
    return {"default": ours.figures(), "baseline": theirs.cost()}


def ablation(settings: Settings, name: str) -> Figures:
    """A* without each of its enhancements in turn, and IDA*."""
    variants: dict[str, list[str]] = {"default": []}
    variants |= {f"without {each}": [f"--without={each}"] for each in ENHANCEMENTS}
    variants["IDA*"] = ["--algorithm=ida"]
    if name == "cards":
        variants["IDA* without transpositions"] = [
            *variants["IDA*"],
            "--without=transpositions",
            f"-t{TABLELESS_LIMIT}",
        ]
    runs = solve_in_turns(settings.safari, safari_set(name), [[AMPLE_MEMORY, *flags] for flags in variants.values()])
    return {"variants": {variant: solved.figures() for variant, solved in zip(variants, runs, strict=True)}}


def textbook(settings: Settings, name: str) -> Figures:
    """The textbook A*, on single boards with a count of blockers."""
    solved = solve(settings.safari, safari_set(name), "--algorithm=plain-astar", AMPLE_MEMORY, f"-t{TEXTBOOK_LIMIT}")
    return {"limit": TEXTBOOK_LIMIT, "textbook": solved.figures()}


def memory(settings: Settings, part: str) -> Figures:
    """The hardest Safari boards in far less memory than A* wants."""
    megabytes = CRAMPED_MEGABYTES[part]
    with tempfile.TemporaryDirectory() as folder:
        puzzles = one_file_each(safari_set("tight"), Path(folder))[3] if part == "T4" else safari_set(part)
        limits = [f"--memory={megabytes}", f"-t{CRAMPED_LIMIT}"]
        ample, cramped = solve_in_turns(settings.safari, puzzles, [[], limits])
    return {"memory": megabytes, "limit": CRAMPED_LIMIT, "default": ample.figures(), "cramped": cramped.figures()}
