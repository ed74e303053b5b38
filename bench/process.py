"""Runs one command, and measures its processor time and its peak memory."""

import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import FailedError

# What `timeout` exits with, after SIGTERM and after SIGKILL.
TIMED_OUT = (124, 137)


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    megabytes: float
    timed_out: bool

    def cost(self) -> dict[str, Any]:
        return {"seconds": round(self.seconds, 4), "megabytes": round(self.megabytes, 1)}


def gnu_tool(name: str) -> str:
    """The path of GNU's version of a tool, which Homebrew prefixes with a g."""
    return shutil.which(f"g{name}") or shutil.which(name) or sys.exit(f"the benchmarks need GNU {name} on the PATH")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(
    command: Sequence[str | Path], stdin: str = "", limit: float | None = None, statuses: Sequence[int] = (0,)
) -> Run:
    """Runs a command in an empty folder, for at most `limit` seconds. Fails if its status is not among `statuses`.

    GNU time reads the peak, because on Linux a child of this interpreter never shows less than the interpreter's own.
    """
    with tempfile.TemporaryDirectory() as folder:
        peak = Path(folder) / "peak"
        launcher = [gnu_tool("time"), "--quiet", "--format=%M", f"--output={peak}"]
        if limit is not None:
            launcher += [gnu_tool("timeout"), "--kill-after=1", str(limit)]
        before = children_seconds()
        done = subprocess.run(
            [*launcher, *command], input=stdin, cwd=folder, capture_output=True, text=True, check=False
        )
        seconds = children_seconds() - before
        timed_out = limit is not None and done.returncode in TIMED_OUT
        if not timed_out and done.returncode not in statuses:
            raise FailedError(f"{done.stderr}{' '.join(map(str, command))} failed with status {done.returncode}")
        return Run(done.stdout, seconds, int(peak.read_text()) * 1024 / 1e6, timed_out)
