#!/usr/bin/env python3
"""Times the census beside the breadth-first baseline, and the making of 100 Expert puzzles.

Run it from the root after `make`. Times are processor seconds on one thread.
"""

import json
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

CLUSTERS = Path("../shared/outside/clusters.csv")
# The baseline would take minutes over every cluster's hardest board.
BASELINE_STRIDE = 10


def timed(command: list[str], text: str = "") -> tuple[list[str], float]:
    """Returns the lines that a command prints, and its processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output.splitlines(), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def safari(*arguments: str) -> tuple[list[dict[str, Any]], float]:
    lines, seconds = timed(["./safari", *arguments, "--jobs", "1", "--json"])
    return [json.loads(line) for line in lines], seconds


def baseline_rate(baseline: str, boards: list[tuple[str, int]]) -> float:
    """Returns the boards that the baseline expands a second. It must confirm each length."""
    lines, seconds = timed([baseline], "".join(board for board, _ in boards))
    answers = [line.split() for line in lines]
    if [answer[1] for answer in answers] != [str(length) for _, length in boards]:
        raise SystemExit("the baseline disagrees about a length")
    return sum(int(answer[2]) for answer in answers) / seconds


def bench_census(baseline: str) -> None:
    source = [str(CLUSTERS)] if CLUSTERS.exists() else ["--sample", "500", "--seed", "1"]
    clusters, seconds = safari("census", *source)
    boards = sum(cluster["size"] for cluster in clusters)
    hardest = [(cluster["hardest"], cluster["max_length"]) for cluster in clusters if cluster["hardest"]]
    rate, slow_rate = boards / seconds, baseline_rate(baseline, hardest[::BASELINE_STRIDE])
    print(f"census {' '.join(source)}: {len(clusters):,} clusters, {boards:,} boards, {seconds:.1f} s")
    print(f"  {rate / 1e6:.1f} M boards/s, the baseline {slow_rate / 1e6:.2f}: {rate / slow_rate:.1f} times")


def bench_generate(baseline: str) -> None:
    puzzles, seconds = safari("generate", "--moves", "30..60", "--count", "100", "--seed", "1")
    baseline_rate(baseline, [(puzzle["board"], puzzle["length"]) for puzzle in puzzles])
    print(f"generate --moves 30..60: {len(puzzles)} Expert puzzles, {seconds:.1f} s, confirmed by the baseline")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        baseline = str(Path(folder) / "safari_bfs")
        subprocess.run(["rustc", "--edition", "2024", "-O", "-o", baseline, "bench/baseline/safari_bfs.rs"], check=True)
        bench_census(baseline)
        bench_generate(baseline)


if __name__ == "__main__":
    main()
