"""Keyword arguments. Rust defines and checks them; this file gives their types."""

import difflib
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from . import _core
from ._errors import AutomazeWarning, flags, in_keywords

Path = str | os.PathLike[str]
Word = str | Iterable[Any]
"""Text as on the command line, or the actions themselves or their names."""


class TargetOptions(TypedDict, total=False):
    """What some kinds of target need besides their name."""

    alphabet: str | Sequence[str]
    level: int
    start: tuple[int, int]
    goal: tuple[int, int]
    max_states: int


class RunOptions(TargetOptions, total=False):
    """The options of `automaze run`."""

    learner: str
    machine: Literal["dfa", "moore", "mealy"]
    seed: int
    blind: bool
    examples: Literal["explore", "random", "teacher"]
    words: Iterable[Word]
    hints: Iterable[Word]
    max_actions: int
    no_reset: bool
    resets: bool
    noisy: bool
    unaided: bool
    effort: float
    extra_states: int
    journal: Path
    without: Sequence[str]


def spell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return ",".join(map(spell, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def settings(function: str, options: Mapping[str, object], allowed: Iterable[str] | None = None) -> _core.Settings:
    """Hands the options to the command line's parser. `None` leaves an option at its default."""
    known = {keyword: (flag, values) for flag, (keyword, values) in flags().items()}
    names = list(allowed or (keyword for keyword, *_ in _core.Settings.known()))
    arguments = []
    for keyword, value in options.items():
        if keyword not in names:
            advice = "".join(f". Did you mean {name!r}?" for name in difflib.get_close_matches(keyword, names, 1))
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{advice}")
        flag = known[keyword][0]
        if value is None or (keyword == "without" and not value):
            continue
        if keyword in ("words", "hints"):
            # They go their own way, since a symbol may hold a comma. The parser only sees what they conflict with.
            arguments.append(f"{flag}=")
        elif keyword not in _core.Settings.switches():
            arguments.append(f"{flag}={spell(value)}")
        elif value not in (True, False):
            raise TypeError(f"{keyword} is True or False, and not {value!r}")
        elif value:
            arguments.append(flag)
    return _core.Settings(arguments)


def target_settings(function: str, options: TargetOptions) -> _core.Settings:
    return settings(function, options, TargetOptions.__annotations__)


def warn(message: str, stacklevel: int) -> None:
    """`stacklevel` counts from the caller."""
    warnings.warn(in_keywords(message), AutomazeWarning, stacklevel=stacklevel + 1)


def with_warnings(target: _core.Target) -> _core.Target:
    for message in target.warnings:
        warn(message, stacklevel=3)
    return target
