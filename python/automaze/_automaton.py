"""A DFA, or a Moore or Mealy machine."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal

from . import _core
from ._errors import InputError
from ._options import Path, Word
from ._words import Speller

# A larger drawing would swell the notebook, and could not be read.
MOST_STATES_DRAWN = 2_000


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Automaton:
    """Minimal and complete. Its states are numbered breadth first from 0, the start.

    A word is text as on the command line (`"UUR"`, `"push wait"`), or a sequence of actions or of their names.
    `==` holds between automata of the same kind, names and behaviour.
    """

    __module__ = "automaze"

    def __init__(
        self,
        core: _core.Automaton,
        actions: Mapping[str, Any] | None = None,
        outputs: Mapping[str, Any] | None = None,
    ) -> None:
        self._core = core
        self._outputs = dict(outputs or {})
        self.action_names: tuple[str, ...] = tuple(core.alphabet)
        """The alphabet, in its order."""
        self.actions: tuple[Any, ...] = tuple(actions[name] if actions else name for name in self.action_names)
        """What the environment's `step` takes for each name."""
        self._named = dict(zip(self.action_names, self.actions, strict=True))
        self._speller = Speller(self._named)

    @property
    def kind(self) -> Literal["dfa", "moore", "mealy"]:
        return self._core.kind

    @cached_property
    def transitions(self) -> tuple[tuple[int, ...], ...]:
        """`transitions[state][i]` is where `actions[i]` leads."""
        return tuple(map(tuple, self._core.transitions()))

    @cached_property
    def accepting(self) -> frozenset[int]:
        """The accepting states. A machine has none."""
        return frozenset(self._core.accepting())

    def walk(self, word: Word, start: int = 0) -> int:
        """The state that `word` leads to."""
        return self._core.walk(self._speller.word(word), start)

    def accepts(self, word: Word, start: int = 0) -> bool:
        if self.kind != "dfa":
            raise InputError(f"a {self._core.noun} accepts no words; ask for its `output`")
        return self.walk(word, start) in self.accepting

    def output(self, word: Word, start: int = 0) -> Any:
        """What the last step of `word` gives. For a DFA that is whether it accepts."""
        if self.kind == "dfa":
            return self.accepts(word, start)
        name = self._core.output(self._speller.word(word), start)
        return None if name is None else self._outputs.get(name, name)

    def plan(self, start: int | Word = 0, *, output: Any = ...) -> list[Any] | None:
        """The fewest actions that lead to acceptance, or to a machine's `output`. `None` if none do.

        `start` is a state, or the word that has been walked so far.
        """
        if (output is ...) != (self.kind == "dfa"):
            aim = "acceptance, so leave out `output`" if self.kind == "dfa" else "an output, so give `output`"
            raise InputError(f"a plan in a {self._core.noun} leads to {aim}")
        name = None if output is ... else Speller(self._outputs).name(output)
        symbols = self._core.plan(self.walk(start) if isinstance(start, Iterable) else start, name)
        return None if symbols is None else [self.actions[symbol] for symbol in symbols]

    def to_aalpy(self) -> Any:
        """AALpy's `Dfa`, `MooreMachine` or `MealyMachine`, whose states are `s0`, `s1` and so on."""
        from aalpy.automata import Dfa, MealyMachine, MooreMachine

        inputs = self._aalpy_inputs()

        def setup(state: int) -> object:
            targets = {input: f"s{target}" for input, target in zip(inputs, self.transitions[state], strict=True)}
            if self.kind == "mealy":
                return {input: (self.output([input], state), target) for input, target in targets.items()}
            return self.output([], state), targets

        kind = {"dfa": Dfa, "moore": MooreMachine, "mealy": MealyMachine}[self.kind]
        return kind.from_state_setup({f"s{state}": setup(state) for state in range(len(self))})

    def _aalpy_inputs(self) -> tuple[Any, ...]:
        """AALpy keeps inputs as keys of a dict."""
        return self.action_names if self._speller.unhashable else self.actions

    def to_svg(self) -> str:
        """A drawing. A scene's automaton is laid out on its map."""
        return self._core.svg()

    def save(self, path: Path) -> None:
        """Writes a file of any format that `automaze run --out` does, whole or not at all."""
        self._core.save(path)

    def __len__(self) -> int:
        """The number of states."""
        return len(self._core)

    def __eq__(self, other: object) -> bool:
        return self._core.equals(other._core) if isinstance(other, Automaton) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.action_names, self.transitions))

    def __repr__(self) -> str:
        return f"<automaze.{type(self).__name__}: {self._summary()}>"

    def _summary(self) -> str:
        return f"a {self._core.noun} of {counted(len(self), 'state')} over {counted(len(self.actions), 'action')}"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if len(self) <= MOST_STATES_DRAWN else None
