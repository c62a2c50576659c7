"""The kinds of Python object that can be learned, each as a `reset` and a `step`."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, NoReturn

from gymnasium.vector import VectorEnv

from . import _core
from ._errors import InputError
from ._options import RunOptions
from ._words import by_name
from .adapter.answers import Adapter
from .adapter.chance import Refusal
from .adapter.success import Success
from .adapter.world import World

Actions = Iterable[Any] | Mapping[str, Any]


class Observation(NamedTuple):
    """What `reset` or `step` may return, where a bare verdict or output is not enough."""

    accepted: bool = False
    """The actions since the reset make a word of the language."""
    over: bool = False
    """The episode has ended, and every longer word is rejected."""
    view: Any = None
    """What is visible. Different views tell states apart for free."""
    truncated: bool = False
    """The step was cut off, as by a time limit, and says nothing about the word."""


class GymOptions(NamedTuple):
    """The keywords of `learn` that only a Gymnasium environment takes."""

    success: str | None
    above: float | None
    view: str | None
    env_seed: int | None

    def refuse(self) -> None:
        for keyword, value in self._asdict().items():
            if value is not None:
                raise InputError(f"{keyword} applies only to a Gymnasium environment")


@dataclass
class Subject:
    name: str
    actions: dict[str, Any]
    # Gives `reset`, once it is known which kind of automaton is learned.
    resetter: Callable[[str], Callable[[], object]]
    step: Callable[[Any], object]
    # The type of an answer that has the fields of an `Observation`.
    record: type = Observation
    usual_kind: str | None = None
    adapter: Adapter | None = None


def subject_of(env: Any, actions: Actions | None, gym: GymOptions, run: RunOptions, ending: ExitStack) -> Subject:
    """`ending` gets what must be done after the run."""
    if isinstance(env, type):
        raise TypeError(f"learn() takes an environment, and not its class: write {env.__name__}()")
    if all(callable(getattr(env, method, None)) for method in ("pre", "post", "step")):
        gym.refuse()
        return of_sul(env, actions, ending)
    if not all(callable(getattr(env, method, None)) for method in ("reset", "step")):
        raise TypeError(
            "learn() takes a Gymnasium environment, an object with `reset` and `step`, an AALpy SUL or a "
            f"target's name, and not {type(env).__name__}"
        )
    if isinstance(env, VectorEnv):
        raise TypeError("learn() takes one environment, and not a vector of them")
    if hasattr(env, "action_space"):
        return of_gymnasium(env, actions, gym, run, ending)
    named = own_actions(env, actions if actions is not None else getattr(env, "actions", None))
    first = env.reset()
    if type(first) is tuple and len(first) == 2 and isinstance(first[1], dict):
        return of_gymnasium(env, named, gym, run, ending)
    gym.refuse()
    unused = [first]
    return Subject(type(env).__name__, named, lambda _: lambda: unused.pop() if unused else env.reset(), env.step)


def own_actions(env: object, actions: Actions | Callable[[], Actions] | None) -> dict[str, Any]:
    if callable(actions) and not isinstance(actions, Iterable):
        actions = actions()
    if actions is None or not (named := by_name(actions)):
        raise InputError(f"what are the actions of this {type(env).__name__}? Give them, as in actions=['a', 'b']")
    return named


def of_sul(sul: Any, actions: Actions | None, ending: ExitStack) -> Subject:
    automaton = getattr(sul, "automaton", None)
    named = own_actions(sul, actions if actions is not None else getattr(automaton, "get_input_alphabet", None))
    is_open = False

    def resetter(kind: str) -> Callable[[], object]:
        has_first_output = kind != "mealy"

        def reset() -> object:
            nonlocal is_open
            if is_open:
                is_open = False
                sul.post()
            sul.pre()
            is_open = True
            # That is how AALpy asks for the output of the empty word.
            return sul.step(None) if has_first_output else None

        return reset

    ending.callback(lambda: is_open and sul.post())
    kinds = {"MealyMachine": "mealy", "MooreMachine": "moore"}
    return Subject(type(sul).__name__, named, resetter, sul.step, usual_kind=kinds.get(type(automaton).__name__))


def of_gymnasium(env: Any, actions: Actions | None, gym: GymOptions, run: RunOptions, ending: ExitStack) -> Subject:
    world = World(env, gym.env_seed or 0, noisy=bool(run.get("noisy")))
    ending.enter_context(world.undo)
    if actions is None and not world.actions:
        raise InputError(
            f"the actions {env.action_space} are not discrete, or are too many. "
            "Name some of them, as in actions={'left': np.array([-1.0]), 'right': np.array([1.0])}"
        )
    is_choice = actions is not None and world.actions and not isinstance(actions, Mapping)
    named = None if actions is None else own_actions(env, world.choose(actions) if is_choice else actions)
    adapter = Adapter(world, named, Success.given(gym.success, gym.above), gym.view or "full")
    reset = adapter.reset
    try:
        adapter.prepare(may_reset=not run.get("no_reset"))
    except Refusal:
        raise
    except BaseException as error:  # noqa: BLE001 - the run raises it again, so it gets a result as any later one does
        reset = partial(throw, error)
    inner = getattr(env, "unwrapped", env)
    name = getattr(getattr(inner, "spec", None), "id", type(inner).__name__)
    if isinstance(target := getattr(inner, "_target", None), _core.Target):
        name = target.name
    return Subject(name, adapter.actions, lambda _: reset, adapter.step, tuple, adapter=adapter)


def throw(error: BaseException) -> NoReturn:
    raise error
