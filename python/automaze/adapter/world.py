"""The environment from one start, with its step limits lifted."""

import math
import random
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from inspect import signature
from typing import Any, NamedTuple

from .chance import Recall, Refusal, layers, reseed, snapshot
from .success import Outcome
from .views import text, whole_grid

# Searching deep for dice takes longer than a reset, so only the first episodes do.
SEARCHED_EPISODES = 20
# A reset that hides a coin's toss passes this many comparisons once in a million.
COMPARED_RESETS = 20
COMPARING_SECONDS = 0.5
MOST_COMBINATIONS = 1024
# An alphabet has no more.
MOST_ACTIONS = 65_535


class Step(NamedTuple):
    view: str
    outcome: Outcome
    truncated: bool


def minigrid_of(env: Any) -> Any:
    """The Minigrid level inside `env`, or `None`."""
    level = getattr(env, "unwrapped", env)
    return level if isinstance(level, getattr(sys.modules.get("minigrid.minigrid_env"), "MiniGridEnv", ())) else None


def named_actions(env: Any) -> dict[str, Any]:
    """Empty unless the actions can be listed. They go by number, unless the environment has names for them."""
    import numpy as np
    from gymnasium.spaces import Discrete, MultiBinary, MultiDiscrete

    space = getattr(env, "action_space", None)
    if isinstance(space, MultiBinary):
        space = MultiDiscrete(np.full(space.shape, 2), np.int8)
    if isinstance(space, MultiDiscrete) and math.prod(space.nvec.ravel().tolist()) <= MOST_COMBINATIONS:
        combinations = (space.start + np.reshape(at, space.shape) for at in np.ndindex(*space.nvec.ravel()))
        return {"_".join(map(str, action.ravel())): action.astype(space.dtype) for action in combinations}
    if not isinstance(space, Discrete) or space.n > MOST_ACTIONS:
        return {}
    numbers = range(int(space.start), int(space.start + space.n))
    if grid := minigrid_of(env):
        return {action.name: action for action in grid.actions if action.value in numbers}
    names = getattr(getattr(env, "unwrapped", env), "action_names", ())
    is_named = len(set(map(str, names))) == len(numbers) == len(names)
    return {str(name): number for name, number in zip(names if is_named else numbers, numbers, strict=True)}


def read_step(reward: Any, ends: object, truncated: object, info: Mapping[str, Any]) -> tuple[Outcome, bool]:
    """The outcome, and whether the step was cut off."""
    flag = bool(info["is_success"]) if info and "is_success" in info else None
    # Some environments report their step limit as an end too.
    return Outcome(float(reward), bool(ends), flag), bool(truncated) and not (ends and (flag or float(reward) > 0))


def shaped(answer: Any, method: str, *parts: str) -> Any:
    if not isinstance(answer, (tuple, list)) or len(answer) != len(parts):
        raise Refusal(
            f"`{method}` returned {answer!r:.120}, where Gymnasium's returns ({', '.join(parts)}). "
            "An environment for the older Gym needs a wrapper, such as Shimmy's"
        )
    return answer


class World:
    """Closing `undo` leaves the environment's settings and the shared dice as they were found."""

    def __init__(
        self, env: Any, seed: int, *, lifts_time_limit: bool = True, lifts_grid_limit: bool = True, noisy: bool = False
    ) -> None:
        import numpy as np
        from gymnasium.wrappers import OrderEnforcing, PassiveEnvChecker, TimeLimit

        self.undo = ExitStack()
        self.undo.callback(random.setstate, random.getstate())
        self.undo.callback(np.random.set_state, np.random.get_state())
        # A step limit would hide whatever lies beyond it.
        limits = [layer for layer in layers(env) if isinstance(layer, TimeLimit) and lifts_time_limit]
        for limit in limits:
            self.keep(limit, "_max_episode_steps")
            limit._max_episode_steps = sys.maxsize
        while type(env) in (OrderEnforcing, PassiveEnvChecker) or (type(env) is TimeLimit and limits):
            env = env.env
        self.env, self.grid, self.actions = env, minigrid_of(env), named_actions(env)
        takes_seed = any(
            it.name == "seed" or it.kind is it.VAR_KEYWORD for it in signature(env.reset).parameters.values()
        )
        self.seeding = {"seed": seed} if takes_seed else {}
        self.lifts_grid_limit = lifts_grid_limit and self.grid is not None
        if self.grid:
            self.keep(self.grid, "max_steps")
            self.keep(self.grid, "gen_obs")
        self.recall: Recall | None = None if noisy else Recall()
        self.episodes = 0
        self.needs_seed = True
        self.sees_grid = self.grid is not None
        self.was_cut = False

    def keep(self, owner: object, name: str) -> None:
        own = vars(owner)
        if name in own:
            self.undo.callback(own.__setitem__, name, own[name])
        else:
            self.undo.callback(lambda: own.pop(name, None))

    def choose(self, wanted: Iterable[Any]) -> dict[str, Any]:
        """Some of the actions, each by its name or its number."""
        names = {str(action): name for name, action in self.actions.items()} | {name: name for name in self.actions}
        try:
            return {name: self.actions[name] for name in (names[str(action)] for action in wanted)}
        except KeyError as error:
            raise Refusal(f"there is no action {error.args[0]}; there are {', '.join(self.actions)}") from None

    def use_own_view(self) -> None:
        """From now on the view is Minigrid's own observation, and not the whole grid."""
        self.sees_grid = False
        vars(self.grid).pop("gen_obs", None)

    def start(self) -> tuple[Any, Mapping[str, Any]]:
        """Resets, and gives the observation and its `info`."""
        if self.needs_seed:
            observation, info = shaped(self.env.reset(**self.seeding), "reset", "observation", "info")
            self.episodes += 1
            reseed(self.env, self.episodes, depth=2 if self.episodes <= SEARCHED_EPISODES else 0)
            if self.episodes == 1 and self.sees_grid:
                # Minigrid's own view is slow to draw.
                self.grid.gen_obs = self.grid.gen_obs().copy
        else:
            observation, info = self.env.reset()
        if self.lifts_grid_limit:
            self.grid.max_steps = math.inf
        return observation, info or {}

    def drop_needless_seed(self) -> None:
        """Seeding costs as much as a hundred quick steps. It is needless if a reset without it changes nothing."""
        deadline = time.monotonic() + COMPARING_SECONDS
        for _ in range(COMPARED_RESETS):
            view, before = self.view(self.start()[0]), snapshot(self.env)
            if before is None or time.monotonic() > deadline:
                return
            if self.view(self.env.reset()[0]) != view or snapshot(self.env) != before:
                return
        self.needs_seed = False

    def view(self, observation: object) -> str:
        return whole_grid(self.grid) if self.sees_grid else text(observation)

    def reset(self) -> str:
        view = self.view(self.start()[0])
        if self.recall:
            self.recall.add(None, view)
        return view

    def step(self, name: str) -> Step:
        answer = self.env.step(self.actions[name])
        observation, *rest = shaped(answer, "step", "observation", "reward", "terminated", "truncated", "info")
        step = Step(self.view(observation), *read_step(*rest))
        self.was_cut |= step.truncated
        if self.recall:
            reward, ends, flag = step.outcome
            self.recall.add(name, None if step.truncated else (step.view, ends, reward > 0, flag))
        return step
