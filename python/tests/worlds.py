"""Small environments, of each kind that `learn` takes."""

from collections.abc import Callable
from typing import Any

import gymnasium
from gymnasium import spaces

DOOR = "regex:(p|w)*ppp"
QUICK: dict[str, Any] = {"effort": 0.05}


class Door:
    """Opens after three pushes in a row. `answer` turns the count of pushes into what is returned."""

    actions = ("p", "w")

    def __init__(self, answer: Callable[[int], object] = lambda pushes: pushes == 3) -> None:
        self.answer = answer
        self.pushes = self.steps = self.resets = 0

    def reset(self) -> object:
        self.pushes, self.resets = 0, self.resets + 1
        return self.answer(0)

    def step(self, action: str) -> object:
        self.pushes, self.steps = min(self.pushes + 1, 3) if action == "p" else 0, self.steps + 1
        return self.answer(self.pushes)


class Hall(gymnasium.Env[Any, Any]):
    """Action 1 steps right and 0 left. The last cell pays, and ends the episode. `show` gives the observation."""

    def __init__(self, length: int = 4, show: Callable[[int], object] = int) -> None:
        self.length, self.show, self.at = length, show, 0
        self.action_space, self.observation_space = spaces.Discrete(2), spaces.Discrete(length)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.at = 0
        return self.show(0), {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self.at = max(0, self.at + (1 if action else -1))
        is_there = self.at == self.length - 1
        return self.show(self.at), float(is_there), is_there, False, {}
