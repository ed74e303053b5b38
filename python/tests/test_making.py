import pickle

import pytest
import safari_rush
from safari_rush import GenerationError, MemoryLimitError, generate


def naive_distances(start):
    """Breadth-first through the public moves: outwards from the start, then back from the solved boards."""
    neighbours, queue = {}, [start]
    while queue:
        board = queue.pop()
        if board not in neighbours:
            neighbours[board] = [board.play(move) for move in board.legal_moves()]
            queue += neighbours[board]
    distances = {board: 0 for board in neighbours if board.is_solved}
    queue = list(distances)
    for board in queue:
        for other in neighbours[board]:
            if other not in distances:
                distances[other] = distances[board] + 1
                queue.append(other)
    return {board: distances.get(board) for board in neighbours}


def test_distances_agree_with_a_naive_search(classic, stuck):
    for puzzle in (classic, stuck, *generate(moves=(4, 8), items=(1, 3), size=5, walls=1)):
        distances = puzzle.distances()
        expected = naive_distances(puzzle)
        assert dict(distances) == expected and len(distances) == len(expected)


def test_the_arrays_hold_what_the_stream_does(safari, stuck):
    for puzzle in (safari, stuck):
        distances = puzzle.distances()
        pairs = [(board.to_numpy().tolist(), -1 if distance is None else distance) for board, distance in distances]
        for parts in ([distances.to_numpy()], distances.batches(7)):
            assert [pair for boards, lengths in parts for pair in zip(boards.tolist(), lengths, strict=True)] == pairs


def test_too_many_boards_are_a_clear_error(hard):
    with pytest.raises(MemoryLimitError, match="memory="):
        hard.distances(memory=16)


def test_a_pack_is_seeded_and_has_the_lengths_asked_for():
    pack = generate(moves=(10, 14), count=5, seed=3, size=6)
    assert len(set(pack)) == 5 and all(10 <= puzzle.solve().length <= 14 and puzzle.size == (6, 6) for puzzle in pack)
    assert pack == generate(moves=(10, 14), count=5, seed=3, size=6, jobs=2) != generate((10, 14), 5, 4, 6)


def test_an_item_is_the_same_in_any_range():
    assert generate(items=(1, 4))[2:] == generate(items=(3, 4))


def test_too_few_puzzles_raise():
    with pytest.raises(GenerationError, match="found only 0 of 1"):
        generate(moves=500, count=1, size=4, time=0.1)


@pytest.mark.parametrize(
    "keywords",
    [
        {"moves": 0},
        {"moves": (5, 4)},
        {"moves": (1, 2, 3)},
        {"count": 0},
        {"count": 1, "items": 1},
        {"items": (0, 3)},
        {"items": (3, 2)},
        {"seed": -1},
        {"size": 17},
        {"size": 1000},
        {"size": 4, "walls": 16},
        {"walls": 1},
        {"jobs": 0},
    ],
)
def test_a_senseless_request_is_a_value_error(keywords):
    with pytest.raises(ValueError):
        generate(**keywords)


@pytest.mark.parametrize("keywords", [{"count": 10**15}, {"items": (1, 10**15)}])
def test_a_pack_too_large_for_memory_is_refused(keywords):
    with pytest.raises(MemoryLimitError):
        generate(**keywords)


def test_distances_give_a_sample_and_the_best_moves_and_can_be_pickled():
    puzzle = safari_rush.generate(9, items=1, size=6)[0]
    exact = dict(puzzle.distances())
    sample = puzzle.distances(sample=20, seed=2)
    assert len(sample) == 20 and {distance for _, distance in sample} == set(exact.values())
    assert list(pickle.loads(pickle.dumps(sample))) == list(sample) != list(puzzle.distances(sample=20))
    for board, distance, moves in sample.with_best_moves():
        assert moves == [move for move in board.legal_moves() if exact[board.play(move)] < distance]


def test_an_enumeration_lists_the_known_puzzles():
    found = list(safari_rush.enumerate_puzzles(4, jobs=2))
    assert (len(found), max(each.length for each in found), found[-1].puzzle.id) == (32, 7, "32")
    assert all(
        (each.puzzle.solve().length, len(each.puzzle.distances())) == (each.length, each.reachable) for each in found
    )
    assert next(safari_rush.enumerate_puzzles(6)).length >= 1
    with pytest.raises(ValueError, match="3 to 7 cells"):
        safari_rush.enumerate_puzzles(8)
