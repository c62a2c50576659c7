"""`learn` on Gymnasium environments."""

import dataclasses
import itertools
import pickle
import random
import traceback
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from aalpy.utils import load_automaton_from_file
from gymnasium import spaces
from gymnasium.wrappers import TimeLimit
from worlds import QUICK, Hall

import automaze
from automaze import AutomazeWarning, EnvironmentFailure, InputError

HALL = "regex:(0|1(10)*0)*1(10)*11"


@dataclasses.dataclass
class Spot:
    at: int


def is_rewarded(env: Any, plan: Any, seed: int = 0) -> bool:
    env.reset(seed=seed)
    *_, (_, reward, has_ended, _, _) = map(env.step, plan)
    return bool(has_ended and reward > 0)


@pytest.mark.parametrize(
    "show",
    [
        np.int32,
        lambda at: np.array([at, 0.5], np.float32),
        lambda at: np.full((20, 20), at)[::2].T,
        lambda at: {"image": np.eye(9) * at, "mission": "go", 3: (None, float("nan"), 2**70)},
        lambda at: np.array([[at], None], dtype=object),
        lambda at: (bytes([at]), {at, "x"}, Spot(at)),
        lambda at: None,
    ],
)
def test_any_observation_is_a_view(show: Any) -> None:
    result = automaze.learn(Hall(show=show), **QUICK)
    assert automaze.compare(result, HALL) and result.plan() == [1, 1, 1]
    assert bool(result.rules) == (show(0) is None)


def test_a_plan_works_in_the_environment() -> None:
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False)
    result = automaze.learn(lake, **QUICK)
    assert result.report["target"] == "FrozenLake-v1" and result.report["states"] == 13
    assert is_rewarded(lake, result.plan())


@pytest.mark.parametrize("view", ["full", "partial"])
def test_minigrid_is_learned_and_left_as_it_was(view: Any) -> None:
    env: Any = gymnasium.make("minigrid:MiniGrid-DoorKey-5x5-v0")
    result = automaze.learn(env, view=view, env_seed=2, effort=0.01)
    assert result.automaton.action_names == ("forward", "left", "pickup", "right", "toggle")
    assert is_rewarded(env, result.plan(), seed=2)
    assert env.unwrapped.max_steps == 250 and "gen_obs" not in vars(env.unwrapped)


def test_limits_are_lifted_for_the_run_alone_and_the_shared_dice_are_left_alone() -> None:
    env = gymnasium.Wrapper(TimeLimit(Hall(), 2))
    before = random.getstate(), repr(np.random.get_state())
    assert automaze.compare(automaze.learn(env, **QUICK), HALL)
    assert before == (random.getstate(), repr(np.random.get_state()))
    env.reset()
    assert [env.step(0)[3] for _ in range(2)] == [False, True]


@pytest.mark.parametrize("draw", ["own", "local", "shared"])
def test_a_layout_that_the_seed_hides_stays_the_same(draw: str) -> None:
    class Hidden(Hall):
        def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
            answer = super().reset(seed=seed)
            if draw == "shared":
                random.seed(seed)
            dice: Any = {"own": self.np_random, "local": random.Random(seed), "shared": random}[draw]
            self.length = 30 + (dice.random() < 0.5)
            return answer

    env = Hidden()
    assert is_rewarded(env, automaze.learn(env, **QUICK).plan())


@pytest.mark.parametrize("depth", [0, 30])
@pytest.mark.parametrize("reseeds", [False, True])
def test_chance_is_found_even_where_a_seed_would_hide_it(depth: int, reseeds: bool) -> None:
    class Slippery(Hall):
        def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
            return super().reset(seed=7 if reseeds else seed)

        def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
            return super().step(0 if self.at == depth and self.np_random.random() < 0.5 else action)

    with pytest.raises(EnvironmentFailure, match="deterministic"):
        automaze.learn(Slippery(35), success="reward")


def test_where_no_outcome_dominates_the_result_is_a_map_with_frequencies(tmp_path: Path) -> None:
    lake: Any = gymnasium.make("FrozenLake-v1")
    with pytest.raises(EnvironmentFailure, match="noisy=True"):
        automaze.learn(lake)
    with pytest.warns(AutomazeWarning, match="no outcome dominates"):
        result = pickle.loads(pickle.dumps(automaze.learn(lake, noisy=True)))
    found = result.frequencies
    from_start = {found.outputs[state]: share for state, share in found.transitions[0][1].items()}
    assert from_start == pytest.approx({"0": 1 / 3, "1": 1 / 3, "4": 1 / 3}, abs=0.08)
    result.save(tmp_path / "lake.dot")
    for mdp in result.to_aalpy(), load_automaton_from_file(tmp_path / "lake.dot", "mdp"):
        shares = {state.output: share for state, share in mdp.initial_state.transitions[1]}
        assert mdp.size == 16 and {str(cell): share for cell, share in shares.items()} == pytest.approx(
            from_start, abs=1e-3
        )
    with pytest.raises(InputError, match=r"must be \.dot"):
        result.save(tmp_path / "lake.json")


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize(("lasts", "states"), [(5, 1), (20_000, 5)])
def test_an_exception_has_a_result_in_the_tour_and_after_it(error: Any, lasts: int, states: int) -> None:
    calls = itertools.count()

    def wears_out(at: int) -> int:
        if next(calls) == lasts:
            raise error("worn out")
        return at

    with pytest.raises(error, match="worn out") as caught:
        automaze.learn(Hall(show=wears_out))
    assert traceback.extract_tb(caught.tb)[-1].name == "wears_out" and len(caught.value.result.automaton) == states


def test_success_is_asked_for_where_it_cannot_be_told() -> None:
    def dense() -> Any:
        return gymnasium.wrappers.TransformReward(Hall(), lambda _: 1.0)

    with pytest.raises(InputError, match=r'what is success.*success="end"'):
        automaze.learn(dense())
    assert automaze.compare(automaze.learn(dense(), success="end", **QUICK), HALL)


def test_actions_can_be_chosen_or_named() -> None:
    assert automaze.compare(automaze.learn(Hall(), actions=[1], **QUICK), "regex:111")
    with pytest.raises(InputError, match="no action 2"):
        automaze.learn(Hall(), actions=[2])
    env = Hall()
    for env.action_space in spaces.Discrete(10**12), spaces.Box(0, 1, (1,)):
        with pytest.raises(InputError, match="not discrete, or are too many"):
            automaze.learn(env)
    result = automaze.learn(env, actions={"back": np.zeros(1), "on": np.ones(1)}, **QUICK)
    assert result.accepts("on on on") and result.accepts(result.plan() or [])


@pytest.mark.parametrize("space", [spaces.MultiDiscrete([2, 2]), spaces.MultiBinary(2)])
def test_combinations_of_actions_are_listed(space: Any) -> None:
    env = gymnasium.wrappers.TransformAction(Hall(), lambda pair: int(pair in space and pair[0] > pair[1]), space)
    result = automaze.learn(env, **QUICK)
    assert result.automaton.action_names == ("0_0", "0_1", "1_0", "1_1")
    assert result.accepts("1_0 1_0 1_0") and is_rewarded(env, result.plan())


def test_an_object_that_only_answers_as_gymnasium_does_is_taken_for_it() -> None:
    class Duck:
        actions = (0, 1)

        def __init__(self) -> None:
            self.hall = Hall()
            self.step = self.hall.step

        def reset(self) -> object:
            return self.hall.reset()

    assert automaze.compare(automaze.learn(Duck(), **QUICK), HALL)
