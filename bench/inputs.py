"""The puzzle sets, and their known answers."""

import json
from dataclasses import dataclass
from pathlib import Path

from .errors import UnavailableError

ROOT = Path(__file__).resolve().parent.parent
PUZZLES = ROOT / "puzzles"
SHARED = ROOT.parent / "shared"
UNSOLVABLE, UNKNOWN = "-", "?"


@dataclass(frozen=True)
class PuzzleFile:
    """A file, and for each of its problems the optimal length, UNSOLVABLE or UNKNOWN."""

    path: Path
    lengths: list[str]


def shared(name: str) -> Path:
    """Other people's material, which may not be shipped."""
    if not (SHARED / name).exists():
        raise UnavailableError(f"../shared/{name} is missing")
    return SHARED / name


def rows_of(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text().splitlines()]


def safari_set(name: str) -> PuzzleFile:
    path = shared("outside/cards.data") if name == "cards" else PUZZLES / f"{name}.data"
    return PuzzleFile(path, [row[1] for row in rows_of(path.with_suffix(".lengths"))])


def one_file_each(puzzles: PuzzleFile, folder: Path) -> list[PuzzleFile]:
    """Splits a Safari set into files of one problem, in `folder`."""
    files = []
    for text, length in zip(puzzles.path.read_text().strip().split("\n\n"), puzzles.lengths, strict=True):
        files.append(PuzzleFile(folder / f"{text.split()[1]}.data", [length]))
        files[-1].path.write_text(text + "\n")
    return files


def breadth_first_nodes(puzzles: PuzzleFile) -> list[int]:
    """The states that safari_bfs.rs expands on each problem of a Safari set."""
    return [int(row[2]) for row in rows_of(puzzles.path.with_suffix(".lengths"))]


def listed_files(lengths: Path, pattern: str) -> list[PuzzleFile]:
    """The files of one puzzle each that lie beside a list of `NAME LENGTH` lines."""
    known = {name: length for name, length in rows_of(lengths)}
    return [PuzzleFile(path, [known.get(path.stem, UNKNOWN)]) for path in sorted(lengths.parent.glob(pattern))]


def large_boards() -> list[PuzzleFile]:
    return listed_files(PUZZLES / "large/slides.lengths", "*.csv")


def one_file_a_line(name: str, folder: Path) -> list[PuzzleFile]:
    """Splits a set of JSON lines into files of one puzzle, in `folder`."""
    files = []
    for line in (PUZZLES / f"{name}.jsonl").read_text().splitlines():
        files.append(PuzzleFile(folder / f"{json.loads(line)['id']}.jsonl", [UNKNOWN]))
        files[-1].path.write_text(line + "\n")
    return files


def crowded_bounds() -> dict[str, tuple[int, int]]:
    """For each crowded board, a proven lower bound and the length of a known plan."""
    return {name: (int(lower), int(upper)) for name, lower, upper in rows_of(PUZZLES / "crowded.bounds")}


def amsterdam_boards() -> list[PuzzleFile]:
    boards = listed_files(shared("outside/amsterdam/slides.lengths"), "*.csv")
    return sorted(boards, key=lambda board: board.path.stem[-1])


def walled_boards() -> PuzzleFile:
    path = PUZZLES / "walled.unblock"
    return PuzzleFile(path, [UNSOLVABLE] * path.read_text().count("="))


def classic_boards() -> PuzzleFile:
    path = shared("outside/rush_18k.txt")
    return PuzzleFile(path, [str(int(row[0])) for row in rows_of(path)])
