"""Many environments in one, stepped in compiled code: `gymnasium.make_vec("safari_rush:SafariRush-v0", 256)`."""

import copy
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy
from gymnasium.utils import seeding
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from .environment import Cells, SafariRushEnv
from .puzzle import Puzzle

Flags = NDArray[numpy.bool_]

# Drawing each environment's next puzzle by itself would cost more than many steps.
_DRAWS_AT_ONCE = 64


class SafariRushVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Does what a `SyncVectorEnv` of `SafariRushEnv` does with the same seeds and actions, and takes the same keywords.

    So an environment whose episode has ended ignores its next action, and starts again with a reward of 0.
    """

    def __init__(
        self,
        num_envs: int,
        puzzles: Iterable[Puzzle | str] | None = None,
        *,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs must be at least 1, and is {num_envs}")
        single = self._single = SafariRushEnv(puzzles, **keywords)
        self.num_envs, self.puzzles, self.render_mode = num_envs, single.puzzles, single.render_mode
        # Gymnasium 1.0 has only this mode, and no name for it.
        modes = getattr(gymnasium.vector, "AutoresetMode", None)
        self.metadata = single.metadata | ({"autoreset_mode": modes.NEXT_STEP} if modes else {})
        self.single_action_space, self.single_observation_space = single.action_space, single.observation_space
        self.action_space = batch_space(single.action_space, num_envs)
        self.observation_space = batch_space(single.observation_space, num_envs)

        cores = [puzzle._core for puzzle in self.puzzles]
        self._games = _native.Games(cores, single._size, single._longest, single._action_count, num_envs)
        self._ids = numpy.array([puzzle.id for puzzle in self.puzzles], object)
        self._most_steps = max_episode_steps if max_episode_steps and max_episode_steps > 0 else numpy.inf
        self._indices, self._steps = numpy.zeros((2, num_envs), numpy.int64)
        self._has_ended = numpy.zeros(num_envs, bool)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._draws: list[list[int]] = [[] for _ in range(num_envs)]
        self._everyone = numpy.ones(num_envs, bool)

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Cells, dict[str, Any]]:
        """Starts a random puzzle in each environment, or in those of `options["reset_mask"]`. See `SafariRushEnv`."""
        options = options or {}
        chosen = numpy.array(options.get("reset_mask", [True] * self.num_envs), bool)
        if seed is not None:
            seeds = seed if isinstance(seed, list) else list(range(seed, seed + self.num_envs))
            for env, each in zip(range(self.num_envs), seeds, strict=True):
                if each is not None and chosen[env]:
                    self._generators[env], self._draws[env] = seeding.np_random(each)[0], []
        self._begin(numpy.flatnonzero(chosen), options.get("index"))
        self._has_ended = self._has_ended & ~chosen
        return self._observations(), self._info()

    def step(self, actions: Any) -> tuple[Cells, NDArray[numpy.float64], Flags, Flags, dict[str, Any]]:
        """Takes one action in each environment."""
        numbers = numpy.asarray(actions).astype(numpy.int64, casting="same_kind", copy=False)
        # Without its sign, a negative number is too large.
        if numbers.shape != (self.num_envs,) or numbers.view(numpy.uint64).max() >= self._single._action_count:
            raise ValueError(f"the actions must be {self.num_envs} numbers of {self.single_action_space}")
        is_legal, terminated = (numpy.frombuffer(flags, bool) for flags in self._games.step(numbers.tobytes()))
        self._steps += 1
        has_acted = ~self._has_ended
        (ended,) = self._has_ended.nonzero()
        if ended.size:
            self._begin(ended)
            is_legal &= has_acted
            terminated &= has_acted
        truncated = self._steps >= self._most_steps
        self._has_ended = terminated | truncated
        info = self._info() | {"is_legal": is_legal, "_is_legal": has_acted}
        return self._observations(), 0.0 - has_acted, terminated, truncated, info

    def action_masks(self) -> NDArray[numpy.int8]:
        """For each environment, 1 for each legal action and 0 for each other."""
        return numpy.frombuffer(self._games.masks(), numpy.int8).reshape(self.num_envs, -1)

    def call(self, name: str, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
        """An attribute, or the result of a method, of a copy of each environment. `call("puzzle")` gives the boards."""
        attributes = (getattr(self._copy_of(env), name) for env in range(self.num_envs))
        return tuple(each(*arguments, **keywords) if callable(each) else each for each in attributes)

    get_attr = call

    def render(self) -> tuple[Any, ...]:
        """A text or a frame for each environment, as `render_mode` says."""
        return self.call("render")

    def _copy_of(self, env: int) -> SafariRushEnv:
        single, index = copy.copy(self._single), int(self._indices[env])
        single._begin(index)
        single._stand_at(Puzzle(self._games.puzzle(env, self.puzzles[index]._core)))
        return single

    def _begin(self, envs: NDArray[numpy.intp], index: int | None = None) -> None:
        # Only a few episodes end at each step, and for so few a loop is faster than array operations.
        for env in envs.tolist():
            start = self._indices[env] = self._draw(env) if index is None else range(len(self.puzzles))[index]
            self._steps[env] = 0
            self._games.begin(env, start)

    def _draw(self, env: int) -> int:
        if not self._draws[env]:
            self._draws[env] = self._generators[env].integers(len(self.puzzles), size=_DRAWS_AT_ONCE).tolist()[::-1]
        return self._draws[env].pop()

    def _observations(self) -> Cells:
        return numpy.frombuffer(self._games.observations(), numpy.uint8).reshape(self.num_envs, 2, *self._single._size)

    def _info(self) -> dict[str, Any]:
        info = {"id": self._ids[self._indices], "action_mask": self.action_masks()}
        if self._single._distances:
            distances = self._games.distances(self._single._distances.cache, self._indices.tobytes())
            info["distance"] = numpy.frombuffer(distances, numpy.int64)
        # Gymnasium marks which environments have each key.
        return info | {f"_{key}": self._everyone.copy() for key in info}
