#!/usr/bin/env python3
"""Fills the marked tables of the README and docs/benchmarks.md from bench/results.json."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
Figures = dict[str, Any]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)


def all_nodes(run: Figures) -> str:
    return f"{run['nodes'] + run['heuristic_nodes']:,}"


def seconds(run: Figures) -> str:
    return f"{run['seconds']:.2f} s" if run["seconds"] >= 0.1 else f"{run['seconds']:.3f} s"


def speed_up(result: Figures) -> str:
    ratio = result["baseline"]["seconds"] / result["default"]["seconds"]
    return f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"


def headline(results: Figures) -> str:
    rows = (
        [name, all_nodes(each["default"]), f"{each['baseline']['nodes']:,}", seconds(each["default"]), speed_up(each)]
        for name, each in results["sets"].items()
        if name in ("cards", "vast", "fiendish")
    )
    return table(["Set", "Nodes", "Breadth-first nodes", "Time", "Speed-up"], rows)


def sets(results: Figures) -> str:
    def row(name: str, each: Figures) -> list[object]:
        ours, plain = each["default"], each["baseline"]
        counts = [f"{count:,}" for count in (ours["nodes"], ours["heuristic_nodes"], plain["nodes"])]
        return [name, *counts, ours["mean_h"], seconds(ours), seconds(plain), speed_up(each), ours["megabytes"]]

    header = ["Set", "`nodes`", "`heuristic_nodes`", "Baseline nodes", "Mean h", "Time", "Baseline", "Speed-up", "MB"]
    return f"Measured on: {results['processor']}.\n\n" + table(header, (row(*each) for each in results["sets"].items()))


def ablation(results: Figures) -> str:
    def cells(run: Figures) -> list[object]:
        counts = [all_nodes(run), f"{run['generated']:,}"]
        return [*counts, run["mean_h"], seconds(run), run["megabytes"], run["timeouts"] or ""]

    rows = (
        [f"{name}, {variant}", *cells(run)]
        for name, each in results["sets"].items()
        if each["variants"]
        for variant, run in {"default": each["default"], **each["variants"]}.items()
    )
    return table(["Set and variant", "All nodes", "`generated`", "Mean h", "Time", "MB", "Timeouts"], rows)


def other_boards(results: Figures) -> str:
    if "classic" not in results:
        return "Not measured: the boards were not at hand.\n"
    classic = results["classic"]
    rows = (
        [name, run["length"] or "timeout", all_nodes(run), seconds(run), run["megabytes"]]
        for name, run in results["amsterdam"].items()
    )
    return (
        f"The {classic['problems']:,} classic boards take {seconds(classic['default'])}, against"
        f" {seconds(classic['baseline'])} for `classic_bfs.rs`: {speed_up(classic)}.\n\n"
    ) + table(["Amsterdam board", "Optimal slides", "All nodes", "Time", "MB"], rows)


def main() -> None:
    results = json.loads((ROOT / "bench/results.json").read_text())
    tables = {make.__name__: make(results) for make in (headline, sets, ablation, other_boards)}
    marked = re.compile(r"<!-- results: (\w+) -->\n.*?<!-- end -->", re.DOTALL)
    for page in (ROOT / "README.md", ROOT / "docs/benchmarks.md"):
        page.write_text(
            marked.sub(lambda old: f"<!-- results: {old[1]} -->\n{tables[old[1]]}<!-- end -->", page.read_text())
        )


if __name__ == "__main__":
    main()
