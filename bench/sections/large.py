"""Boards of 9x9 and more: proofs beside the MaxSAT baseline, early plans, and refutations."""

import json
import re
import sys
import tempfile
from pathlib import Path

from ..errors import FailedError, UnavailableError
from ..inputs import PuzzleFile, amsterdam_boards, crowded_bounds, large_boards, one_file_a_line, shared, walled_boards
from ..process import measure
from ..programs import Settings, python_with
from ..results import Figures
from ..solving import agrees, solve

PROOF_LIMIT = 10
EARLY_LIMIT = 0.5
PORTFOLIO_LIMIT = 4
# The baseline runs out of time on most crowded boards, so it gets only one in this many.
CROWDED_STRIDE = 3
KEPT_KEYS = ["length", "lower_bound", "upper_bound", "limit", "engine", "nodes", "heuristic_nodes", "conflicts"]


def maxsat_command() -> list[Path] | None:
    try:
        script = shared("baseline/maxsat.py")
    except UnavailableError as cause:
        print(f"NOT MEASURED: the MaxSAT baseline, since {cause}", file=sys.stderr)
        return None
    return [python_with("maxsat", "python-sat"), script]


def maxsat_input(board: PuzzleFile) -> str:
    """A CSV as it is, and a JSON puzzle as rows of letters, with X for the goal car."""
    if board.path.suffix == ".csv":
        return board.path.read_text()
    layout = json.loads(board.path.read_text())["board"]
    rows = [["."] * layout["width"] for _ in range(layout["height"])]
    for code, piece in enumerate(layout["pieces"], ord("\u0100")):
        letter = "X" if piece["name"] == layout["goal"]["piece"] else chr(code)
        for row in rows[piece["row"] : piece["row"] + piece["height"]]:
            row[piece["col"] : piece["col"] + piece["width"]] = letter * piece["width"]
    return "\n".join(map("".join, rows))


def run_maxsat(command: list[Path], board: PuzzleFile, ours: Figures) -> Figures:
    """The baseline's proof, if it finishes one in time. Fails if that contradicts our answer."""
    run = measure(command, maxsat_input(board), PROOF_LIMIT)
    if run.timed_out:
        return {"length": None, **run.cost()}
    length = re.findall(r"(?:cost|optimum) (\d+)", run.output)[-1]
    # The baseline counts at most eight moves of a piece, so its length is too low where a piece needs more.
    if int(length) < ours["lower_bound"] and board.lengths == [str(ours["length"])]:
        return {"length": None, "too_low": int(length), **run.cost()}
    if not agrees(ours, length):
        raise FailedError(f"{board.path.name}: maxsat.py proves {length}, against {ours}")
    return {"length": int(length), **run.cost()}


def run_board(settings: Settings, board: PuzzleFile, maxsat: list[Path] | None) -> Figures:
    solved = solve(settings.safari, board, f"-t{PROOF_LIMIT}")
    [answer] = solved.answers
    [early] = solve(settings.safari, board, f"-t{EARLY_LIMIT}").answers
    [known] = board.lengths
    return {
        "optimum": int(known) if known.isdigit() else answer["length"],
        "default": {key: answer[key] for key in KEPT_KEYS} | solved.run.cost(),
        "early_plan": early["length"] or early["upper_bound"],
        "maxsat": run_maxsat(maxsat, board, answer) if maxsat else None,
    }


def large(settings: Settings, name: str) -> Figures:
    """Proofs and plans on large boards, beside maxsat.py."""
    boards = amsterdam_boards() if name == "amsterdam" else large_boards()
    maxsat = maxsat_command()
    figures = {board.path.stem.removeprefix("Rushhour"): run_board(settings, board, maxsat) for board in boards}
    return {"limit": PROOF_LIMIT, "early_limit": EARLY_LIMIT, "boards": figures}


def crowded(settings: Settings, name: str) -> Figures:
    """Proofs and plans on crowded boards, beside maxsat.py. Fails if an answer is outside the known bounds."""
    maxsat, bounds, figures = maxsat_command(), crowded_bounds(), {}
    with tempfile.TemporaryDirectory() as folder:
        for index, board in enumerate(one_file_a_line(name, Path(folder))):
            ours = figures[board.path.stem] = run_board(settings, board, None if index % CROWDED_STRIDE else maxsat)
            (lower, upper), answer = bounds[board.path.stem], ours["default"]
            if answer["lower_bound"] > upper or (answer["length"] or answer["upper_bound"] or lower) < lower:
                raise FailedError(f"{board.path.stem}: the length is from {lower} to {upper}, against {answer}")
    return {"limit": PROOF_LIMIT, "early_limit": EARLY_LIMIT, "boards": figures}


def portfolio(settings: Settings, name: str) -> Figures:
    """The default beside each of its two engines alone."""

    def run(board: PuzzleFile, algorithm: str) -> Figures:
        solved = solve(settings.safari, board, f"-t{PORTFOLIO_LIMIT}", f"--algorithm={algorithm}")
        return {"length": solved.answers[0]["length"], **solved.run.cost()}

    with tempfile.TemporaryDirectory() as folder:
        boards = {
            board.path.stem: {algorithm: run(board, algorithm) for algorithm in ("auto", "astar", "sat")}
            for board in one_file_a_line(name, Path(folder))
        }
    for board, runs in boards.items():
        if len({each["length"] for each in runs.values()} - {None}) > 1:
            raise FailedError(f"{board}: the engines disagree: {runs}")
    return {"limit": PORTFOLIO_LIMIT, "boards": boards}


def unsolvable(settings: Settings, _: str) -> Figures:
    """Refutations of large boards that have no solution."""
    solved = solve(settings.safari, walled_boards(), f"-t{EARLY_LIMIT}")
    slowest = max(answer["time"] for answer in solved.answers)
    return {"limit": EARLY_LIMIT, "default": solved.figures(), "slowest": slowest}
