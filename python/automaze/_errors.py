"""What can go wrong."""

import re
from functools import cache
from typing import TYPE_CHECKING

from . import _core
from .adapter.success import KINDS

if TYPE_CHECKING:
    from ._result import Result


class InputError(ValueError):
    """A target, a word, an option or an environment that cannot be taken as it is."""

    __module__ = "automaze"

    def __init__(self, message: str) -> None:
        super().__init__(in_keywords(message))


class EnvironmentFailure(RuntimeError):
    """The environment has no automaton: it answered one word in two ways, or its views never repeat."""

    __module__ = "automaze"

    result: "Result | None" = None
    """The hypothesis so far, unless the run had not begun."""


class AutomazeWarning(UserWarning):
    """A run ended without a result to rely on, or a target's text could mean something else."""

    __module__ = "automaze"


@cache
def flags() -> dict[str, tuple[str, list[str]]]:
    """Each flag's keyword, and the values that it may have if they are listed."""
    own = {"success": list(KINDS), "above": [], "view": [], "order": [], "reference": []}
    known = {flag: (keyword, values) for keyword, flag, values in _core.Settings.known()}
    return known | {f"--{keyword}": (keyword, values) for keyword, values in own.items()}


def in_keywords(message: str) -> str:
    """A message that the command line shares, with `max_actions` for `--max-actions`. Lines that it quotes are left."""
    lines = message.removeprefix("error: ").split("\n")
    return "\n".join(line if re.match(r" *\d+ \|", line) else reworded(line) for line in lines)


def reworded(line: str) -> str:
    def reword(found: re.Match[str]) -> str:
        if found["flag"] not in flags():
            return found[0]
        keyword, values = flags()[found["flag"]]
        if found["value"] in values:
            return f'{keyword}="{found["value"]}"'
        return f"{keyword}{'=' if found['value'] == 'N' else ' '}{found['value']}" if found["value"] else keyword

    line = re.sub(r"\ba program\b", "an environment", re.sub(r"\bthe program\b", "the environment", line))
    return re.sub(r"(?<![\w-])(?P<flag>--[a-z][a-z-]*)(?: <\w+(?:,\w+)?>| (?P<value>N\b|[a-z][a-z-]*))?", reword, line)
