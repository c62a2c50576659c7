"""A target as a Gymnasium environment."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, Literal, SupportsFloat, Unpack

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _core
from ._automaton import Automaton
from ._errors import InputError
from ._learning import target_of
from ._options import Path, TargetOptions, target_settings, with_warnings
from ._result import Finding, Result
from .adapter.views import whole_grid
from .adapter.world import minigrid_of

View = NDArray[np.int64]
ANY_TARGET = "automaze/Target-v0"


class TargetEnv(gymnasium.Env[View, int | np.integer[Any]]):
    """What `make` gives.

    Actions are numbered in the order of `action_names`. The observation is the view, and holds nothing of the rules.
    A step pays 1 if the word so far is accepted, which `info["is_success"]` also says, and otherwise 0.
    A scene's `slip` and `noise` are drawn from `np_random`.
    """

    __module__ = "automaze"
    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self,
        target: Path | Automaton | Finding,
        render_mode: Literal["ansi", "rgb_array"] | None = None,
        **options: Unpack[TargetOptions],
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is 'ansi', 'rgb_array' or None, and not {render_mode!r}")
        self.render_mode = render_mode
        self._target = with_warnings(target_of(target, None, target_settings("make", options)))
        self._episode = _core.Episode(self._target)
        self._is_noisy = self._episode.is_noisy
        self.action_names: tuple[str, ...] = tuple(self._target.alphabet)
        if not self.action_names:
            raise InputError(f"{self._target.name} has no actions")
        self.action_space = spaces.Discrete(len(self.action_names))
        names, sizes = zip(*self._episode.columns(), strict=True)
        self.observation_names: tuple[str, ...] = names
        """What each number of an observation stands for."""
        self.observation_space = spaces.MultiDiscrete(list(sizes))

    @cached_property
    def true_automaton(self) -> Automaton:
        """For scoring. It is worked out when first asked for, and its actions are this environment's numbers."""
        return Automaton(self._target.truth(), {name: number for number, name in enumerate(self.action_names)})

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[View, dict[str, Any]]:
        if seed is not None:
            super().reset(seed=seed)
            self._episode.forget_views()
        view, accepted = self._episode.reset()
        return np.frombuffer(view, np.int64), {"is_success": accepted}

    def step(self, action: int | np.integer[Any] | str) -> tuple[View, float, bool, bool, dict[str, Any]]:
        """An action is its number, or its name."""
        dice = self.np_random.bit_generator.random_raw() if self._is_noisy else 0
        view, accepted, has_ended = self._episode.step(action, dice)
        return np.frombuffer(view, np.int64), 1.0 if accepted else 0.0, has_ended, False, {"is_success": accepted}

    def render(self) -> Any:
        """Text for "ansi", and an array of rows of RGB pixels for "rgb_array"."""
        if self.render_mode == "rgb_array":
            pixels, width = self._episode.picture()
            return np.frombuffer(pixels, np.uint8).reshape(-1, width, 3)
        if self.render_mode is None:
            raise InputError("to render, make the environment with render_mode='ansi' or 'rgb_array'")
        return self._episode.text()

    def __repr__(self) -> str:
        return f"<automaze.TargetEnv of {self._target.name}, with the actions {' '.join(self.action_names):.200}>"

    __str__ = __repr__


def make(
    target: Path | Automaton | Finding,
    render_mode: Literal["ansi", "rgb_array"] | None = None,
    **options: Unpack[TargetOptions],
) -> TargetEnv:
    """A scene, or any other target or automaton, as a Gymnasium environment with no wrapper and no step limit."""
    env = TargetEnv(target, render_mode, **options)
    given = os.fsdecode(target) if isinstance(target, os.PathLike) else target
    env.spec = replace(gymnasium.spec(ANY_TARGET), kwargs={"target": given, "render_mode": render_mode, **options})
    return env


def register() -> None:
    gymnasium.register(ANY_TARGET, "automaze:TargetEnv")
    for scene in _core.scenes():
        gymnasium.register(f"automaze/{scene}-v0", "automaze:TargetEnv", kwargs={"target": scene})


class RuleObservation(gymnasium.Wrapper[tuple[Any, ...], Any, Any, Any]):
    """Adds the states of a result's rules to each observation, which makes the task Markov.

    The observation is a pair: the environment's own, and an array with one state a rule. If there are no rules, or
    the only one is the whole automaton, the array holds one number: 0, or the automaton's state.
    `result` must come from `env`, or from the target that `env` was made of.
    """

    __module__ = "automaze"

    def __init__(self, env: gymnasium.Env[Any, Any], result: Result) -> None:
        super().__init__(env)
        if not isinstance(result, Result):
            raise TypeError(f"RuleObservation() takes what `learn` gave, and not {type(result).__name__}")
        if "passed_no_return" in result.report:
            raise InputError(
                "this result was learned with no reset, so it starts where the agent ended: give resets=True"
            )
        self._automaton = result.automaton
        self._follows_whole = any(rule.get("whole") for rule in result.report["rules"])
        self._rules = [] if self._follows_whole else [rule._core for rule in result.rules]
        self._grid = minigrid_of(env) if result._sees_grid else None
        self._episode = None
        self._symbols = {name: symbol for symbol, name in enumerate(self._automaton.action_names)}
        if result._is_of_target:
            inner = env.unwrapped
            own = PurePath(result.report["target"]).stem, self._automaton.action_names
            if not isinstance(inner, TargetEnv) or (PurePath(inner._target.name).stem, inner.action_names) != own:
                raise InputError(f"this result is of {result.report['target']}, so give it `automaze.make` of that")
            self._episode = inner._episode
        sizes = [len(self._automaton)] if self._follows_whole else [len(rule.states) for rule in result.rules] or [1]
        self.observation_space = spaces.Tuple((env.observation_space, spaces.MultiDiscrete(sizes)))
        self._states = [0] * len(sizes)
        self._view: int | None = None

    def _view_of(self, observation: object) -> int | None:
        return None if self._episode else _core.view_of(whole_grid(self._grid) if self._grid else observation)

    def _symbol_of(self, action: Any) -> int:
        symbol = self._symbols.get(self._automaton._speller.name(action))
        if symbol is None:
            raise InputError(f"the result knows nothing of the action {action!r}; it has {self._automaton.actions}")
        return symbol

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[tuple[Any, View], dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._states, self._view = [0] * len(self._states), self._view_of(observation)
        return (observation, np.array(self._states, np.int64)), info

    def step(self, action: Any) -> tuple[tuple[Any, View], SupportsFloat, bool, bool, dict[str, Any]]:
        observation, reward, ends, truncated, info = self.env.step(action)
        symbol = self._episode.taken if self._episode else self._symbol_of(action)
        before, self._view = self._view, self._view_of(observation)
        if self._follows_whole:
            self._states[0] = self._automaton.transitions[self._states[0]][symbol]
        for at, rule in enumerate(self._rules):
            state = self._states[at]
            self._states[at] = (
                self._episode.follow(rule, state)
                if self._episode
                else rule.after_views(state, symbol, before, self._view)
            )
        return (observation, np.array(self._states, np.int64)), reward, ends, truncated, info
