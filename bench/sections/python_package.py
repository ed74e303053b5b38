"""The Python package, which python/benchmark/compare.py times from inside an interpreter."""

import json
import subprocess
import sys

from ..inputs import ROOT, classic_boards
from ..process import measure
from ..programs import BUILD, Settings
from ..results import Figures


def python(settings: Settings, _: str) -> Figures:
    """Solving beside `safari`, grading and generating beside reasoning-gym, and the vector environment."""
    boards = classic_boards().path
    subprocess.run(["make", "--silent", "python-package"], cwd=ROOT, stdout=sys.stderr, check=True)
    interpreter = BUILD / "python-release/bin/python"
    subprocess.run([interpreter, "-m", "pip", "install", "-q", "gymnasium", "reasoning-gym"], check=True)
    return {
        "tasks": json.loads(
            measure([interpreter, ROOT / "python/benchmark/compare.py", settings.safari, boards]).output
        )
    }
