"""Makes a benchmark, grades free-text answers, and prints the accuracy by optimal length.

Replace `ask` with a call to your model.
"""

from collections import defaultdict

import safari_rush


def ask(prompt: str) -> str:
    """A stand-in for a model: it finds the shortest solution, but loses its way after six moves."""
    board = next(part for part in prompt.split("\n\n") if "AA" in part)
    moves = safari_rush.Puzzle.parse(board, goal="A").solve().moves or []
    return f"I clear the lane first. <answer>{' '.join(moves[:6])}</answer>"


def main() -> None:
    marks: dict[int, list[bool]] = defaultdict(list)
    # An item is the same whatever range is asked for, so the benchmark can grow later.
    for puzzle in safari_rush.generate(moves=(3, 10), items=(1, 40), seed=1, size=6):
        verdict = puzzle.grade(ask(puzzle.prompt()))
        marks[puzzle.solve().length or 0].append(verdict.is_right)

    print("length  puzzles  optimal")
    for length, right in sorted(marks.items()):
        print(f"{length:6}  {len(right):7}  {sum(right) / len(right):7.0%}")


if __name__ == "__main__":
    main()
