"""An agent that learns easy 5x5 boards by Q-learning, in 256 environments at once. It needs the `gymnasium` extra."""

import gymnasium
import numpy
from numpy.typing import NDArray

ENVIRONMENTS = 256
EXPLORATION = 0.1


def main() -> None:
    envs = gymnasium.make_vec(
        "safari_rush:SafariRush-v0", ENVIRONMENTS, size=5, moves=(4, 8), items=(1, 25), max_episode_steps=20
    )
    random = numpy.random.default_rng(0)
    table: dict[bytes, NDArray[numpy.float64]] = {}

    def values_of(boards: NDArray[numpy.uint8], masks: NDArray[numpy.int8]) -> list[NDArray[numpy.float64]]:
        """Each board's row of the table. An untried move seems to solve the puzzle at once, so it gets its turn."""
        rows = numpy.where(masks, -1.0, -numpy.inf)
        return [table.setdefault(board.tobytes(), row.copy()) for board, row in zip(boards, rows, strict=True)]

    boards, info = envs.reset(seed=0)
    values = values_of(boards, info["action_mask"])
    print("  steps  solved")
    for epoch in range(1, 9):
        solved = ended = 0
        for _ in range(100):
            noise = random.random(info["action_mask"].shape) * numpy.where(
                random.random((ENVIRONMENTS, 1)) < EXPLORATION, 99, 0.1
            )
            actions = (numpy.array(values) + noise).argmax(axis=1)
            boards, rewards, terminated, truncated, info = envs.step(actions)
            before, values = values, values_of(boards, info["action_mask"])
            # An environment that has just started again gives no reward, and teaches nothing.
            for env in numpy.flatnonzero(rewards):
                before[env][actions[env]] = rewards[env] + (0 if terminated[env] else values[env].max())
            solved, ended = solved + terminated.sum(), ended + (terminated | truncated).sum()
        print(f"{epoch * 100 * ENVIRONMENTS:7}  {solved / ended:6.0%}")


if __name__ == "__main__":
    main()
