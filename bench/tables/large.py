"""The tables about large boards, and the comparison with general planners."""

from statistics import median

from ..results import Figures
from .markdown import MISSING, duration, finished, megabytes, origin, seconds, table, times

# A plan counts as near the optimum up to this many times its length.
NEAR = 1.2
# In less than these seconds, starting the program would decide a ratio.
NOTICEABLE = 0.1


def is_proven(run: Figures | None) -> bool:
    return run is not None and run["length"] is not None


def large(results: Figures) -> str:
    part = results["large"]["generated"]
    boards = list(part["boards"].values())
    limit, early = part["limit"], part["early_limit"]

    def is_near(board: Figures) -> bool:
        # Where the optimum is unknown, the lower bound stands in for it.
        optimum = board["optimum"] or board["default"]["lower_bound"]
        return bool(board["early_plan"] and board["early_plan"] <= NEAR * optimum)

    has_maxsat = boards[0]["maxsat"] is not None
    rows = [
        (f"Proven in {limit} s", sum(is_proven(board["default"]) for board in boards)),
        (f"Proven in {limit} s by `maxsat.py`", sum(is_proven(b["maxsat"]) for b in boards) if has_maxsat else MISSING),
        (
            f"With a plan after {limit} s",
            sum(bool(b["default"]["length"] or b["default"]["upper_bound"]) for b in boards),
        ),
        (f"With a plan after {early} s", sum(bool(board["early_plan"]) for board in boards)),
        (f"With a plan within a fifth of the optimum after {early} s", sum(map(is_near, boards))),
    ]
    return table([f"Of the {len(boards)} large boards", "Boards"], rows)


def large_boards(results: Figures) -> str:
    def row(name: str, boards: list[Figures]) -> list[object]:
        pairs = [(board["default"], board["maxsat"]) for board in boards]
        ratios = [
            theirs["seconds"] / ours["seconds"] for ours, theirs in pairs if is_proven(ours) and is_proven(theirs)
        ]
        slowest = max((ours for ours, _ in pairs), key=lambda run: run["seconds"])
        proven = [f"{sum(map(is_proven, runs))} of {len(pairs)}" for runs in zip(*pairs, strict=True)]
        return [name, *proven, seconds(slowest), megabytes(slowest), times(median(ratios)) if ratios else MISSING]

    section = results["large"]
    groups: dict[str, list[Figures]] = {}
    for source, part in section.items():
        for name, board in part["boards"].items():
            groups.setdefault("Amsterdam " * (source == "amsterdam") + name.split("_")[0], []).append(board)
    header = ["Boards", "Proven", "By `maxsat.py`", "Slowest", "Its MB", "Median speed-up"]
    return table(header, (row(*each) for each in groups.items())) + origin(section)


def crowded(results: Figures) -> str:
    part = results["crowded"]["crowded"]
    boards = list(part["boards"].values())
    limit, early = part["limit"], part["early_limit"]
    shared = [board for board in boards if board["maxsat"]]
    open_runs = [board["default"] for board in boards if not is_proven(board["default"])]
    gaps = [run["upper_bound"] / run["lower_bound"] - 1 for run in open_runs if run["upper_bound"]]

    def proven(solver: str) -> object:
        return sum(is_proven(board[solver]) for board in shared) if shared else MISSING

    rows = [
        (f"With a plan after {early} s", sum(bool(board["early_plan"]) for board in boards)),
        (f"Proven in {limit} s", len(boards) - len(open_runs)),
        ("Not proven, but within a tenth of the lower bound", sum(gap <= 0.1 for gap in gaps)),
        (f"Proven in {limit} s, of the {len(shared)} that `maxsat.py` was given", proven("default")),
        (f"Proven in {limit} s by `maxsat.py`", proven("maxsat")),
    ]
    return table([f"Of the {len(boards)} crowded boards", "Boards"], rows) + origin(results["crowded"])


def portfolio(results: Figures) -> str:
    def row(name: str, part: Figures) -> list[object]:
        boards = part["boards"].values()
        best = [min(runs[engine]["seconds"] for engine in ("astar", "sat")) for runs in boards]
        ratios = [
            runs["auto"]["seconds"] / fastest
            for runs, fastest in zip(boards, best, strict=True)
            if fastest > NOTICEABLE
        ]
        proven = [sum(is_proven(runs[algorithm]) for runs in boards) for algorithm in ("auto", "astar", "sat")]
        return [name, len(boards), *proven, *(times(pick(ratios)) if ratios else MISSING for pick in (median, max))]

    header = ["Set", "Boards", "Proven by `auto`", "`astar`", "`sat`", "`auto` against the better: median", "worst"]
    return table(header, (row(*each) for each in results["portfolio"].items())) + origin(results["portfolio"])


def unsolvable(results: Figures) -> str:
    rows = (
        [name, f"{part['limit']} s", finished(part["default"]), duration(part["slowest"]), seconds(part["default"])]
        for name, part in results["unsolvable"].items()
    )
    return table(["Set", "Limit a board", "Refuted", "Slowest", "All"], rows) + origin(results["unsolvable"])


def peers(results: Figures) -> str:
    def row(name: str, part: Figures, solver: str) -> list[object]:
        theirs, search = part["seconds"][solver], part["searches"].get(solver)
        ratios = [b / a for a, b in zip(part["seconds"]["safari"], theirs, strict=True) if a and b]
        proven = f"{sum(each is not None for each in theirs)} of {len(theirs)}"
        label = f"{name}, {solver}" + (f" with `{search}`" if search else "")
        boards = "all" if part["stride"] == 1 else f"one in {part['stride']}"
        return [label, boards, f"{part['limit']:g} s", proven, times(median(ratios)) if search and ratios else MISSING]

    rows = (row(name, part, solver) for name, part in results["peers"].items() for solver in part["seconds"])
    header = ["Set and solver", "Boards", "Limit a board", "Proven", "Median time against `safari`"]
    return table(header, rows) + origin(results["peers"])
