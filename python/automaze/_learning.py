"""`learn`."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any, Literal, Unpack

import gymnasium

from . import _core, _progress
from ._automaton import Automaton
from ._errors import EnvironmentFailure, InputError
from ._options import Path, RunOptions, settings, warn, with_warnings
from ._result import Finding, Result, automaton_of
from ._subjects import Actions, GymOptions, Subject, subject_of
from ._words import Speller
from .adapter.chance import RandomWorld, Refusal

ADVICE = {
    "nothing-accepted": "Give an accepted word in `hints`, raise `effort`, or learn the outputs with `machine`.",
    "budget": "A larger `max_actions` lets it go on.",
    "unproved": "A smaller `extra_states` makes a smaller test.",
    "contradicted": "With unaided=True the agent learns the environment to the end.",
    "no-dominant-outcome": "The result's `frequencies` has its map, which `save` and `to_aalpy` give.",
}
AFTER_NO_RETURN = "With no reset the agent passed a point of no return, such as the end of an episode."
NOT_DETERMINISTIC = (
    "Only a deterministic environment has an automaton: check that `reset` restores all of its state, and that "
    "nothing in it is left to chance. If it may slip or misreport, give noisy=True."
)

_unfinished: Result | None = None


def last_unfinished() -> Result | None:
    """The hypothesis so far of the latest run that an exception or Ctrl-C ended, if it had got that far."""
    return _unfinished


def learn(
    env: object,
    *,
    actions: Actions | None = None,
    reference: Path | Automaton | Finding | None = None,
    success: Literal["reward", "end", "info"] | None = None,
    above: float | None = None,
    view: Literal["full", "partial"] | None = None,
    env_seed: int | None = None,
    full_curve: bool = False,
    progress: bool = True,
    **options: Unpack[RunOptions],
) -> Result:
    """Learns the automaton of an environment by acting in it. Unless `noisy`, it must be deterministic.

    Args:
        env: A Gymnasium environment, any object with `reset` and `step`, an AALpy SUL, an `Automaton`, or a target's
            name, such as "office", "regex:(ab)*" or a file.
        actions: What `step` is given: a list, or a dict from names. By default the environment's own.
        reference: A target's name or an automaton that the environment should equal. It referees the run.
        success: Gymnasium only. A word is accepted when its last step is rewarded, ends the episode, or has
            `info["is_success"]`. By default a tour of the environment decides.
        above: Gymnasium only. That step must also pay more than this.
        view: Minigrid only. The whole grid, which is the default, or the agent's own observation.
        env_seed: Gymnasium only. The seed of every reset, 0 by default.
        full_curve: Score every hypothesis, as `--curve` does, and not only some of a long run's.
        progress: Show a line on standard error once the run has taken two seconds.
        **options: Those of `automaze run`, such as `seed`, `machine`, `max_actions`, `effort` and `hints`.

    An exception in the environment, or Ctrl-C, is raised again with the hypothesis so far as its `result`.
    A run that ends without success warns, and returns what it has.
    """
    watch, gym = _core.Watch(), GymOptions(success, above, view, env_seed)
    parsed = settings("learn", options)
    with ExitStack() as ending:
        if progress:
            ending.enter_context(_progress.shown(watch))
        subject = foreign = None
        if isinstance(env, (str, os.PathLike, Automaton, Finding)):
            gym.refuse()
            if actions is not None or reference is not None:
                raise InputError("a target has its own actions, and is its own referee")
            target: _core.Target | None = with_warnings(target_of(env, None, parsed))
            own = automaton_of(env)
            named = own._named if own else None
        else:
            subject = tried_out(env, actions, gym, options, ending)
            named = subject.actions
            target = None if reference is None else with_warnings(target_of(reference, list(named), parsed))
            if target is None:
                parsed.check_without_target()
            kind = (options.get("machine") or (target and target.kind) or subject.usual_kind or "dfa").lower()
            parsed = settings("learn", {**options, "machine": kind})
            foreign = _core.Foreign(subject.name, named, subject.resetter(kind), subject.step, subject.record)
        learned = _core.learn(foreign, target, parsed, extras(options, named or {}, full_curve), watch)
        result = Result(learned, named, bool(subject and subject.adapter and subject.adapter.world.sees_grid))
        if (raised := error_of(learned, result)) is not None:
            raise keeping(result, raised)
        try:
            ending.close()
        except BaseException as error:
            keeping(result, error)
            raise
    if not result.succeeded:
        warn(shortfall(result, learned["failure"], subject), stacklevel=2)
    return result


def tried_out(env: object, actions: Actions | None, gym: GymOptions, run: RunOptions, ending: ExitStack) -> Subject:
    global _unfinished
    try:
        return subject_of(env, actions, gym, run, ending)
    except BaseException as error:
        # There is no hypothesis yet, and an earlier run's must not pass for it.
        _unfinished = None
        if isinstance(error, Refusal):
            raise public(error) from None
        raise


def target_of(given: Path | Automaton | Finding, actions: list[str] | None, parsed: _core.Settings) -> _core.Target:
    """With `actions`, as the reference of an environment that has those."""
    if isinstance(given, (str, os.PathLike)):
        name = os.fsdecode(given)
        if name in gymnasium.registry:
            raise InputError(f"{name} is Gymnasium's name, and not a target's: give gymnasium.make({name!r})")
        return _core.Target.load_reference(name, actions, parsed) if actions else _core.Target.load(name, parsed)
    if (automaton := automaton_of(given)) is None:
        raise TypeError(f"expected a target's name, a result or an automaze.Automaton, and not {type(given).__name__}")
    parsed.check_without_target()
    target = _core.Target("automaton", automaton._core)
    if actions:
        target.check_as_reference(actions)
    return target


def extras(options: RunOptions, actions: Mapping[str, Any], full_curve: bool) -> "_core.Extras":
    speller, words, hints = Speller(actions), options.get("words"), options.get("hints")
    return {
        "words": None if words is None else speller.words("words", words),
        "hints": [] if hints is None else speller.words("hints", hints),
        "full_curve": full_curve,
    }


def public(refusal: Refusal) -> Exception:
    if isinstance(refusal, RandomWorld):
        return EnvironmentFailure(f"{RandomWorld.__doc__} {NOT_DETERMINISTIC} (FrozenLake also has is_slippery=False.)")
    return InputError(str(refusal))


def error_of(learned: "_core.Learned", result: Result) -> BaseException | None:
    raised, failure = learned["raised"], learned["failure"]
    if isinstance(raised, Refusal):
        return public(raised)
    if raised is not None and failure and result.report["steps"]:
        raised.add_note(f"automaze: {failure}")
    elif raised is None and failure and result.report["stopped"] == "failed":
        return EnvironmentFailure(f"{failure}. {NOT_DETERMINISTIC}" if learned["is_inconsistent"] else failure)
    return raised


def keeping(result: Result, error: BaseException) -> BaseException:
    global _unfinished
    _unfinished = result
    # The user's exception may have a `result` of its own, or take no attributes.
    if getattr(error, "result", None) is None:
        with suppress(AttributeError):
            error.result = result  # type: ignore[attr-defined]
    error.add_note(f"automaze: automaze.last_unfinished() has the hypothesis so far, {result.automaton._summary()}")
    return error


def shortfall(result: Result, failure: str | None, subject: Subject | None) -> str:
    report = result.report
    advice = AFTER_NO_RETURN if report.get("passed_no_return") and result._accepts_nothing else None
    sentences = [f"{report['target']}: {failure or result._flaw()}.", advice or ADVICE.get(report["stopped"], "")]
    if subject and subject.adapter and subject.adapter.doubt and result._accepts_nothing:
        sentences.append(f"Or else: {subject.adapter.doubt}.")
    return " ".join(filter(None, sentences))
