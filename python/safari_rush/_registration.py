"""Makes the environment known to Gymnasium, whichever of the two packages is imported first.

Gymnasium expects importing this package to register it. But Gymnasium is optional, and importing it takes as
long as solving thousands of boards. So if it is not loaded yet, the registration waits until it is.
"""

import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


def register_with_gymnasium() -> None:
    if sys.modules.get("gymnasium"):
        _register()
    else:
        sys.meta_path.insert(0, _ImportHook())


def _register() -> None:
    import gymnasium

    if "SafariRush-v0" not in gymnasium.registry:
        gymnasium.register(
            "SafariRush-v0",
            "safari_rush.environment:SafariRushEnv",
            vector_entry_point="safari_rush.vector_environment:SafariRushVectorEnv",
            max_episode_steps=500,
        )


class _ImportHook:
    """Lets the usual finders and loader import Gymnasium, and then registers the environment."""

    is_searching = False

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "gymnasium" or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_searching = False
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_register(module: ModuleType) -> None:
                load(module)
                # A loader of archives serves other modules too.
                if module.__name__ == name:
                    _register()

            spec.loader.exec_module = load_and_register  # type: ignore[method-assign]
        return spec
