"""Actions are Python objects, and Rust knows them by their names."""

from collections.abc import Hashable, Iterable, Mapping
from enum import Enum
from itertools import islice
from typing import Any

from ._errors import InputError
from ._options import Word
from .adapter.world import MOST_ACTIONS


def name_of(action: object) -> str:
    return action.name if isinstance(action, Enum) else str(action)


def by_name(actions: Iterable[Any] | Mapping[str, Any]) -> dict[str, Any]:
    pairs = actions.items() if isinstance(actions, Mapping) else ((name_of(it), it) for it in actions)
    named: dict[str, Any] = {}
    # One too many is enough to be refused.
    for name, action in islice(pairs, MOST_ACTIONS + 1):
        if str(name) in named:
            raise InputError(f"two actions are both called `{name}`; give `actions` as a dict from names to actions")
        named[str(name)] = action
    return named


class Speller:
    """Turns a word of actions into one of names."""

    def __init__(self, actions: Mapping[str, Any]) -> None:
        self.names = {action: name for name, action in actions.items() if is_hashable(action)}
        self.unhashable = {name: action for name, action in actions.items() if not is_hashable(action)}

    def name(self, action: object) -> str:
        if is_hashable(action):
            return self.names.get(action) or name_of(action)
        return next((name for name, own in self.unhashable.items() if repr(own) == repr(action)), name_of(action))

    def word(self, word: Word) -> str | list[str]:
        if not isinstance(word, Iterable):
            raise TypeError(f"a word is text or a sequence of actions, and not {word!r}")
        return word if isinstance(word, str) else [self.name(action) for action in word]

    def words(self, keyword: str, words: Iterable[Word]) -> list[str | list[str]]:
        if isinstance(words, str):
            raise TypeError(f"{keyword} is a list of words, as in {keyword}=[{words!r}]")
        return [self.word(word) for word in words]


def is_hashable(value: object) -> bool:
    return all(map(is_hashable, value)) if isinstance(value, tuple) else isinstance(value, Hashable)
