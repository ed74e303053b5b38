import json
import math
import pickle

import matplotlib.pyplot
import pytest
from conftest import ROOT
from safari_rush import Puzzle, check_heuristic, generate


@pytest.fixture(scope="module")
def level():
    return generate(moves=9, items=1, size=6)[0]


@pytest.mark.parametrize("algorithm", ["plain-astar", "plain-ida"])
def test_a_function_does_the_work_of_the_same_built_in_heuristic(classic, safari, algorithm):
    for puzzle in (classic, safari):
        own, named = (
            puzzle.solve(algorithm=algorithm, heuristic=h, layers=True) for h in (Puzzle.estimate, "blockers")
        )
        assert (own.outcome, own.moves, own.layers) == ("solved", named.moves, named.layers)
        assert sum(nodes for _, nodes in own.layers) == own.statistics.nodes == named.statistics.nodes > 0


def test_a_plan_that_is_too_long_is_not_called_optimal():
    start = Puzzle.parse("oooBoooooBooAAoBoooooooooooooooooooo")
    result = start.solve(heuristic=lambda board: 50 if board.goal.column == 0 else 0)
    assert (result.outcome, result.moves, result.upper_bound, result.lower_bound) == ("suboptimal", None, 3, 2)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_functions_exceptions_come_through_and_its_limits_hold(level):
    for call in (level.solve, level.draw_search, lambda heuristic: check_heuristic(heuristic, level)):
        with pytest.raises(ZeroDivisionError):
            call(heuristic=lambda _: 1 / 0)
        with pytest.raises(TypeError):
            call(heuristic=lambda _: None)
    assert level.solve(heuristic=lambda _: 0, nodes=5).limit == "nodes"
    for odd in (math.nan, math.inf, -1):
        assert level.solve(heuristic=lambda _, odd=odd: odd).length == 9
    with pytest.raises(ValueError, match="plain-astar or plain-ida"):
        level.solve(algorithm="sat", heuristic="zero")
    with pytest.raises(ValueError, match="blockers-of-blockers"):
        level.solve(heuristic="manhattan")


def test_a_check_finds_the_simplest_fault(classic, level):
    exact = dict(classic.distances())
    report = check_heuristic(exact.get, classic)
    assert (report.is_consistent, report.counterexample, report.boards) == (True, None, len(exact))
    assert report.mean_estimate == report.mean_distance

    report = check_heuristic(lambda board: 2 * exact[board], [classic])
    assert (report.is_admissible, report.counterexample.estimate, report.counterexample.distance) == (False, 2, 1)
    assert "the estimate of this board is 2, but its distance is 1" in str(report)

    report = check_heuristic(lambda board: 2 * (exact[board] == 2), classic)
    fault = report.counterexample
    assert (report.is_admissible, report.is_consistent, exact[fault.puzzle.play(fault.move)]) == (True, False, 1)

    sampled = check_heuristic("blockers-of-blockers", level, sample=20)
    assert sampled.is_admissible and sampled.boards == 20 < sampled.reachable


def test_the_chart_of_a_search_counts_its_boards(classic):
    picture = classic.draw_search(heuristic="zero")
    assert "of 14 reachable boards; a plan of length 2" in picture._repr_svg_()
    assert picture.to_png(300).startswith(b"\x89PNG")


def test_the_notebook_runs():
    matplotlib.use("agg")
    cells = json.loads((ROOT / "python/examples/heuristic_search.ipynb").read_text())["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)  # noqa: S102
    names["figure"].canvas.draw()
    nodes = [result.statistics.nodes for result in names["results"].values()]
    assert nodes == sorted(nodes, reverse=True) and nodes[0] > 10 * nodes[-1]
