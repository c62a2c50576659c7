"""Targets as Gymnasium environments."""

import copy
import pickle
import random
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from worlds import QUICK, Door

import automaze
from automaze import InputError, RuleObservation

TARGETS = [*automaze.scenes(), "regex:(ab)*", "random:20,3,1"]


def observations(env: Any, word: str, seed: int | None) -> list[bytes]:
    env.reset(seed=seed)
    return [env.step(action)[0].tobytes() for action in word]


@pytest.mark.parametrize("target", TARGETS)
def test_every_target_passes_check_env(target: str) -> None:
    with warnings.catch_warnings(action="error"):
        check_env(automaze.make(target))


@pytest.mark.parametrize("target", [target for target in TARGETS if target != "wet-floor"])
def test_a_target_that_never_slips_pays_for_its_language(target: str) -> None:
    env = automaze.make(target)
    truth, dice = env.true_automaton, random.Random(1)
    for length in range(30):
        word = dice.choices(truth.actions, k=length)
        word += truth.plan(word) or []
        assert env.reset()[1]["is_success"] == truth.accepts([])
        state = 0
        for action in word:
            view, reward, has_ended, _, _ = env.step(action)
            state = truth.walk([action], state)
            assert reward == (state in truth.accepting) and view in env.observation_space
            assert not has_ended or all(truth.plan(after) is None for after in truth.transitions[state])


def test_actions_go_in_the_alphabets_order_and_acceptance_can_end_an_episode() -> None:
    env = gymnasium.make("automaze/office-v0")
    env.reset()
    *earlier, last = (env.step("DLRU".index(letter))[1:3] for letter in "LUULUURURURDRRURDRDDUULULDLDD")
    assert set(earlier) == {(0, False)} and last == (1, True)
    for action in (4, -1, 0.5, "X"):
        with pytest.raises(InputError, match=r"no action|not a symbol"):
            env.unwrapped.step(action)


@pytest.mark.parametrize("scene", ["chimes", "key-and-door", "two-crates", "rover"])
def test_the_observation_is_the_view_no_more_and_no_less(scene: str) -> None:
    env, views, dice = automaze.make(scene), automaze.learn(scene, machine="moore").automaton, random.Random(1)
    pairs = set()
    for _ in range(100):
        env.reset()
        word = []
        for action in dice.choices(env.action_names, k=40):
            word.append(action)
            observation, _, has_ended, _, _ = env.step(action)
            pairs.add((observation.tobytes(), views.output(word).removesuffix(" accepted")))
            if has_ended:
                break
    assert len(pairs) == len(dict(pairs)) == len({name for _, name in pairs}) > 4


@pytest.mark.parametrize(("scene", "rate"), [("wet-floor", "slip"), ("faulty-camera", "noise")])
def test_a_noisy_scene_goes_wrong_at_its_rate_and_by_its_seed(scene: str, rate: str) -> None:
    env, word = automaze.make(scene), "URRDLL" * 30
    first, following, again, other = (observations(env, word, seed) for seed in (1, None, 1, 2))
    assert first == again and following != first != other
    twin = pickle.loads(pickle.dumps(env))
    assert observations(twin, word, None) == observations(env, word, None)
    result = automaze.learn(env, noisy=True, reference=scene)
    assert result.report["verdict"] == "exact" and 0.05 < result.report["rates"][rate] < 0.15


def test_a_rule_follows_what_really_happened_after_a_slip() -> None:
    env = RuleObservation(automaze.make("wet-floor"), automaze.learn("wet-floor"))
    env.reset(seed=1)
    has_coffee = False
    for action in random.Random(1).choices("DLRU", k=2_000):
        (view, memory), *_ = env.step(action)
        has_coffee |= view.tolist() == [7, 1]
        assert memory.tolist() == [has_coffee]
    assert has_coffee


LEVER = """Scene(
    name: "Lever",
    map: ["@.......#.", "..#.....#.", "....b...=.", "........#.", ".#......#G"],
    actions: { 'U': Up, 'R': Right, 'D': Down, 'L': Left, 'u': Use },
    counters: { "n": (max: 1, wraps: true, hidden: true) },
    legend: { 'b': Thing(name: "lever", on_use: Add("n", 1)), '=': Gate(AtLeast("n", 1)) },
)"""


@pytest.mark.parametrize("through_gymnasium", [False, True])
def test_a_pickled_rule_still_follows_an_action_at_a_place(through_gymnasium: bool, tmp_path: Path) -> None:
    (path := tmp_path / "lever.ron").write_text(LEVER)
    inner = automaze.make(path)
    result = automaze.learn(inner, reference=path) if through_gymnasium else automaze.learn(path)
    assert any("acts" in event for event in result.rules[0].events)
    env = RuleObservation(inner, pickle.loads(pickle.dumps(result)))
    env.reset()
    assert [env.step(action)[0][1].item() for action in "uRRRRDDuuu"] == [0] * 7 + [1, 0, 1]


def test_another_scenes_rules_are_refused() -> None:
    with pytest.raises(InputError, match="this result is of office"):
        RuleObservation(automaze.make("chimes"), automaze.learn("office"))


def test_a_machine_shows_its_output() -> None:
    env = automaze.make(automaze.learn(Door(int), machine="mealy", **QUICK), render_mode="ansi")
    check_env(env)
    env.reset()
    assert len({env.step("p")[0].item() for _ in range(5)}) == 3 and "3" in env.render()


def test_a_copy_goes_on_from_the_same_place_without_the_file(tmp_path: Path) -> None:
    (path := tmp_path / "hall.ron").write_text('Scene(name: "Hall", map: ["@.G"])')
    env = automaze.make(path)
    env.reset()
    env.step("R")
    path.unlink()
    for other in (pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env):
        assert other.step("R")[1] == 1


def test_rendering_follows_the_agent() -> None:
    text, picture = automaze.make("key-and-door", "ansi"), automaze.make("key-and-door", "rgb_array")
    frames = []
    for action in text.true_automaton.plan() or []:
        text.step(action)
        picture.step(action)
        frames.append((text.render(), picture.render()))
    assert all(shown.count("@") == 1 for shown, _ in frames) and len({shown for shown, _ in frames}) == len(frames)
    assert len({pixels.tobytes() for _, pixels in frames}) == len(frames)
    assert {(pixels.dtype, pixels.shape[2]) for _, pixels in frames} == {(np.dtype(np.uint8), 3)}


@pytest.mark.parametrize("scene", ["office", "craft", "chimes", "rover", "key-and-door", "regex:(a|b)*abb"])
@pytest.mark.parametrize("through_gymnasium", [False, True])
def test_with_the_rules_states_an_observation_decides_the_future(scene: str, through_gymnasium: bool) -> None:
    inner = automaze.make(scene)
    result = pickle.loads(
        pickle.dumps(automaze.learn(inner, reference=scene) if through_gymnasium else automaze.learn(scene))
    )
    env, truth, dice = RuleObservation(inner, result), inner.true_automaton, random.Random(1)
    assert result.automaton == truth
    states: dict[Any, int] = {}
    for _ in range(150):
        word = (truth.plan() or [])[: dice.randrange(30)] + dice.choices(truth.actions, k=20)
        env.reset()
        state = 0
        for action in word:
            (view, memory), reward, has_ended, _, _ = env.step(action)
            state = truth.transitions[state][action]
            if has_ended:
                break
            assert states.setdefault((view.tobytes(), memory.tobytes(), reward), state) == state
    assert len(set(states.values())) > min(len(truth) / 4, 30)
