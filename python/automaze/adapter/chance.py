"""A random world has no automaton, and one seed would only hide that."""

import pickle
import random
from collections.abc import Iterator

REMEMBERED_ANSWERS = 200_000


class Refusal(Exception):
    """The world cannot be learned as it was asked for."""


class RandomWorld(Refusal):
    """The same actions from the same start had two outcomes."""


class Recall:
    """Follows the episodes, and refuses to go on once a word has had two answers."""

    def __init__(self) -> None:
        self.word = 0
        self.answers: dict[int, int] = {}

    def add(self, action: str | None, answer: object) -> None:
        """No action is a reset, and no answer is a step that was cut off."""
        self.word = 0 if action is None else hash((self.word, action))
        mark = hash(answer)
        recall = self.answers.setdefault if len(self.answers) < REMEMBERED_ANSWERS else self.answers.get
        if answer is not None and recall(self.word, mark) != mark:
            raise RandomWorld(
                "this world is random: the same actions from the same start had two outcomes, so it has no "
                "automaton to learn. If it has a setting for that, pass it, as in `FrozenLake-v1 is_slippery=False`. "
                "To learn it all the same, give --noisy both to automaze and to this adapter"
            )


def layers(env: object) -> Iterator[object]:
    """The wrappers from the outside in, and then the environment itself."""
    yield env
    while getattr(env, "unwrapped", env) is not env and hasattr(env, "env"):
        env = env.env
        yield env


def attributes(whole: object) -> list[object]:
    """All but the environment that a wrapper wraps."""
    is_wrapper = hasattr(type(whole), "unwrapped")
    return [part for name, part in getattr(whole, "__dict__", {}).items() if not (is_wrapper and name == "env")]


def parts(whole: object, depth: int) -> Iterator[object]:
    for part in attributes(whole):
        yield part
        if depth:
            yield from parts(part, depth - 1)


def reseed(env: object, number: int, depth: int) -> None:
    """Gives the steps after a reset other dice each time. One seed would make chance look like a rule."""
    import numpy as np

    random.seed(number)
    np.random.seed(number)
    for part in (part for layer in layers(env) for part in parts(layer, depth)):
        if isinstance(part, np.random.Generator):
            part.bit_generator.state = type(part.bit_generator)(number).state
        elif isinstance(part, (np.random.RandomState, random.Random)):
            part.seed(number)


def snapshot(env: object) -> bytes | None:
    """All that `env` holds, with its dice and the shared ones. `None` if that cannot be told."""
    import numpy as np

    try:
        return pickle.dumps((random.getstate(), np.random.get_state(), [attributes(layer) for layer in layers(env)]))
    except Exception:  # noqa: BLE001 - an object may refuse to be pickled in any way it likes
        return None
