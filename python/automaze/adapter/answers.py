"""Gymnasium's steps as the answers of a world to learn."""

import time
from collections.abc import Iterable, Mapping
from typing import Any

from .chance import Refusal
from .success import FLAG, REWARD, Guess, Outcome, Success
from .trial import TRIAL_SECONDS, minigrid_actions, tour, try_for_chance
from .views import whole_grid
from .world import Step, World, read_step

WATCHED_OUTCOMES = 200
# A slip into a pit makes a tour take that way for a dead end, so one tour of a noisy world seldom sees all of it.
NOISY_TOURS = 100

# Whether the word is accepted, whether the episode is over, the view, and whether the step was cut off.
Answer = tuple[bool, bool, Any, bool]


class Adapter:
    """Answers for a world, once `prepare` has chosen the `actions` and the `success` that are not given."""

    def __init__(self, world: World, actions: Mapping[str, Any] | None, success: Success | None, view: str) -> None:
        if view not in ("full", "partial"):
            raise Refusal(f"--view is full or partial, and not {view!r}")
        if view == "partial" and not world.grid:
            raise Refusal("--view applies only to Minigrid; any other world's view is its observation")
        world.actions = dict(actions or world.actions)
        self.world, self.actions = world, world.actions
        self.success = success or REWARD
        self.guess = None if success or world.grid else Guess()
        # Why the run may find no success, if the trial found none.
        self.doubt: str | None = None
        self.chooses_actions, self.has_own_view = bool(world.grid) and not actions, view == "partial"
        self.is_tried = self.has_ended = False
        # For each reward that has been judged: whether a step that pays it, and tells nothing else, is a success.
        self.verdicts: dict[float, bool] = {}

    def prepare(self, may_reset: bool) -> None:
        if may_reset:
            self.try_out()
        if self.has_own_view:
            self.world.use_own_view()

    def try_out(self) -> None:
        self.is_tried = True
        world, names, deadline = self.world, list(self.actions), time.monotonic() + TRIAL_SECONDS
        walked = list(try_for_chance(world, names, deadline))
        world.drop_needless_seed()
        if self.chooses_actions:
            self.actions = world.choose(minigrid_actions(world, deadline))
        if self.guess:
            note(self.guess, walked)
            for _ in range(1 if world.recall else NOISY_TOURS):
                note(self.guess, (step for _, step in tour(world, names, deadline)))
                self.success = self.guess.success()
                if any(map(self.success.holds, self.guess.views)):
                    return
            self.doubt = "its own step limit may be too short" if world.was_cut else str(self.guess.question())

    def reset(self) -> Answer:
        self.has_ended = False
        world = self.world
        observation, info = world.start()
        if self.guess and not self.is_tried and "is_success" in info:
            self.success = FLAG
        accepted = "is_success" in info and self.success.kind == "info" and bool(info["is_success"])
        return accepted, False, whole_grid(world.grid) if world.sees_grid else observation, False

    def step(self, action: Any) -> Answer:
        if self.has_ended:
            return False, True, None, False
        world = self.world
        observation, reward, ends, truncated, info = world.env.step(action)
        view = whole_grid(world.grid) if world.sees_grid else observation
        is_plain = not (ends or truncated or (info and info.get("is_success")))
        if is_plain and (accepted := self.verdicts.get(float(reward))) is not None:
            return accepted, False, view, False
        outcome, is_cut = read_step(reward, ends, truncated, info)
        if is_cut:
            return False, False, None, True
        self.watch(outcome, observation)
        accepted, self.has_ended = self.success.holds(outcome), outcome.ends
        if is_plain and len(self.verdicts) < WATCHED_OUTCOMES:
            self.verdicts[outcome.reward] = accepted
        return accepted, self.has_ended and not accepted, view, False

    def watch(self, outcome: Outcome, observation: object) -> None:
        """The trial may have missed what would have changed the guess."""
        guess = self.guess
        if guess and len(guess.views) < WATCHED_OUTCOMES and guess.add(outcome, self.world.view(observation)):
            now = guess.success()
            if any(now.holds(seen) != self.success.holds(seen) for seen in guess.views):
                raise guess.question()


def note(guess: Guess, steps: Iterable[Step]) -> None:
    """A success that is flagged settles the guess."""
    for step in steps:
        guess.add(step.outcome, step.view)
        if step.outcome.flag:
            return
