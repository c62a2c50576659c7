"""Which steps end an accepted word."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from .chance import Refusal

KINDS = ("reward", "end", "info")


class Outcome(NamedTuple):
    """What success is judged by. `flag` is the step's `info["is_success"]`, if it has one."""

    reward: float
    ends: bool
    flag: bool | None


@dataclass(frozen=True)
class Success:
    kind: str
    above: float

    @classmethod
    def given(cls, kind: str | None, above: float | None) -> "Success | None":
        """What the user asked for, if anything."""
        if kind is None and above is None:
            return None
        if (kind := kind or REWARD.kind) not in KINDS:
            raise Refusal(f"--success is one of {', '.join(KINDS)}, and not {kind!r}")
        if not isinstance(above, (Real, type(None))):
            raise Refusal(f"--above is a number, and not {above!r}")
        usual = REWARD.above if kind == REWARD.kind else -math.inf
        return cls(kind, usual if above is None else above)

    def holds(self, outcome: Outcome) -> bool:
        if outcome.reward <= self.above:
            return False
        return {"reward": True, "end": outcome.ends, "info": bool(outcome.flag)}[self.kind]

    def __str__(self) -> str:
        return f"--success {self.kind}" + (f" --above {self.above}" if math.isfinite(self.above) else "")


REWARD = Success("reward", 0.0)
FLAG = Success("info", -math.inf)


class Guess:
    """What success seems to be, from the outcomes so far."""

    def __init__(self) -> None:
        self.views: dict[Outcome, set[str]] = {}

    def add(self, outcome: Outcome, view: str) -> bool:
        """Whether the step could change the guess."""
        views = self.views.setdefault(outcome, set())
        if view in views or len(views) > 1:
            return False
        views.add(view)
        return True

    def success(self) -> Success:
        if any(outcome.flag is not None for outcome in self.views):
            return FLAG
        along = {outcome.reward for outcome in self.views if not outcome.ends}
        endings = {outcome.reward for outcome in self.views if outcome.ends}
        usual, best = max(along, default=0.0), max(endings, default=-math.inf)
        if usual > 0:
            if best > usual:
                return Success("end", usual)
            if best <= 0 and {reward for reward in along if reward > 0} == {usual} != along:
                return REWARD
            raise self.question()
        # Where every step costs, the aim is to end. Equal endings in two places may be a goal and a pit.
        if usual < 0 and usual <= best <= 0:
            if best == usual and len(self.views[Outcome(best, True, None)]) > 1:
                raise self.question()
            return Success("end", max(endings - {best}, default=-math.inf))
        return REWARD

    def question(self) -> Refusal:
        def listed(ends: bool) -> str:
            rewards = [f"{outcome.reward:g}" for outcome in sorted(self.views) if outcome.ends == ends]
            return ", ".join(rewards if len(rewards) < 7 else [*rewards[:3], "..", *rewards[-3:]]) or "none seen"

        return Refusal(
            f"what is success here? Rewards along the way: {listed(False)}. At an episode's end: {listed(True)}. "
            "Say `--success end` or `--success reward`, with `--above N` for the reward that it must exceed"
        )
