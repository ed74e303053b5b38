"""Runs the library in clingo's Python package as the `clingo` command.

`python -m clingo` will not do: its own main loop ignores `#include <incmode>` without a word.
"""

import sys


class DefaultApplication:
    """An application without a `main` method gets the main loop of the real command."""


# `python -c` looks in the current folder first, where any file might be called clingo.py.
sys.path = [folder for folder in sys.path if folder]
clingo = __import__("clingo")
sys.exit(clingo.clingo_main(DefaultApplication(), sys.argv[1:]))
