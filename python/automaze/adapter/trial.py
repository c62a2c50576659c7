"""Trying a world out, before the run."""

import random
import time
from collections import deque
from collections.abc import Iterator, Sequence

from .success import REWARD
from .world import Step, World

# It must end well within automaze's wait for a program's first line.
TRIAL_SECONDS = 12.0
TOUR_STEPS = 100_000


def try_for_chance(world: World, actions: Sequence[str], deadline: float) -> Iterator[Step]:
    """Walks a few words more than once, which a random world does not survive."""
    dice = random.Random(0)
    for word in [dice.choices(actions, k=40) for _ in range(6)]:
        for _ in range(3):
            world.reset()
            for action in word:
                if time.monotonic() > deadline:
                    return
                step = world.step(action)
                if not step.truncated:
                    yield step
                if step.outcome.ends or step.truncated:
                    break


def tour(world: World, actions: Sequence[str], deadline: float) -> Iterator[tuple[str, Step]]:
    """Takes each action at each view once, as far as the limits allow."""
    exits: dict[str, dict[str, str | None]] = {}

    def way_to_untried(start: str) -> list[str]:
        ways: dict[str, list[str]] = {start: []}
        queue = deque([start])
        while queue:
            view = queue.popleft()
            known = exits.setdefault(view, {})
            if len(known) < len(actions):
                return [*ways[view], actions[len(known)]]
            for action, target in known.items():
                if target is not None and target not in ways:
                    ways[target] = [*ways[view], action]
                    queue.append(target)
        return []

    view: str | None = None
    steps = 0
    while steps < TOUR_STEPS and time.monotonic() < deadline:
        if view is None or not (way := way_to_untried(view)):
            view = world.reset()
            if not (way := way_to_untried(view)):
                return
        for action in way:
            step = world.step(action)
            steps += 1
            if not step.truncated:
                yield action, step
            target = None if step.outcome.ends or step.truncated else step.view
            expected, exits[view][action] = exits[view].get(action), target
            view = target
            if view is None or view != expected:
                break


def minigrid_actions(world: World, deadline: float) -> list[str]:
    """`drop` multiplies the states by the cells, so it is left out where the level can be solved without."""
    unneeded = {"done"}
    for action, step in tour(world, [action for action in world.actions if action != "drop"], deadline):
        if step.outcome.ends or step.outcome.reward:
            unneeded.discard(action)
        if REWARD.holds(step.outcome):
            unneeded.add("drop")
            break
    return [action for action in world.actions if action not in unneeded]
