"""What a noisy run gives in place of an automaton, where no outcome dominates."""

from collections.abc import Sequence
from typing import Any

from . import _core
from ._automaton import Automaton, counted
from ._options import Path


class Frequencies:
    """A map whose states are the observations, and which starts in state 0."""

    __module__ = "automaze"

    def __init__(self, found: "_core.Frequencies", hypothesis: Automaton) -> None:
        self.actions = hypothesis.actions
        self.outputs = tuple(found["outputs"])
        """What each state shows."""
        self.transitions = tuple(tuple(map(shares, row)) for row in found["counts"])
        """`transitions[state][i]` has each state that `actions[i]` led to, and the share of the tries that did."""
        self._inputs, self._dot = hypothesis._aalpy_inputs(), found["dot"]

    def to_aalpy(self) -> Any:
        """AALpy's `Mdp`, whose states are `s0`, `s1` and so on."""
        from aalpy.automata import Mdp

        def setup(state: int) -> object:
            steps = ([(f"s{target}", share) for target, share in step.items()] for step in self.transitions[state])
            return self.outputs[state], dict(zip(self._inputs, steps, strict=True))

        return Mdp.from_state_setup({f"s{state}": setup(state) for state in range(len(self.outputs))})

    def save(self, path: Path) -> None:
        """Writes the `.dot` file that AALpy loads as `mdp`, whole or not at all."""
        _core.save_frequencies(self._dot, path)

    def _summary(self) -> str:
        return f"a map of {counted(len(self.outputs), 'state')} with frequencies"

    def __repr__(self) -> str:
        return f"<automaze.Frequencies: {self._summary()}>"


def shares(counts: Sequence[tuple[int, int]]) -> dict[int, float]:
    tries = sum(count for _, count in counts)
    return {target: count / tries for target, count in counts}
