"""`learn` on plain objects, SULs and targets, and the ways in which a run ends."""

import itertools
import json
import os
import random
import signal
import subprocess
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from aalpy.SULs import AutomatonSUL
from aalpy.utils import bisimilar, generate_random_deterministic_automata
from worlds import DOOR, QUICK, Door, Hall

import automaze
from automaze import AutomazeWarning, EnvironmentFailure, InputError, Observation, _core, _progress


@pytest.mark.parametrize(
    "answer",
    [
        lambda pushes: pushes == 3,
        lambda pushes: int(pushes == 3),
        lambda pushes: np.int64(pushes) == 3,
        lambda pushes: {"accepted": pushes == 3, "view": [pushes], "note": "ignored"},
        lambda pushes: Observation(pushes == 3, view=np.full((9, 9), pushes)),
    ],
)
def test_each_form_of_answer_gives_the_language_at_the_reported_cost(answer: Any) -> None:
    door = Door(answer)
    result = automaze.learn(door, **QUICK)
    assert automaze.compare(result, DOOR)
    assert (result.report["steps"], result.report["resets"]) == (door.steps, door.resets)


def test_an_ended_episode_stays_ended_and_a_cut_says_nothing() -> None:
    for blind in (False, True):
        result = automaze.learn(Door(lambda n: Observation(n == 1, over=n == 2)), blind=blind, **QUICK)
        assert automaze.compare(result, "regex:(w|pw)*p")

    class Limited(Door):
        def reset(self) -> object:
            self.steps = 0
            return super().reset()

        def step(self, action: str) -> object:
            return super().step(action) if self.steps < 12 else Observation(truncated=True)

    assert automaze.compare(automaze.learn(Limited(), **QUICK), DOOR)


@pytest.mark.parametrize("machine", ["mealy", "moore"])
def test_outputs_come_back_as_the_objects_that_were_returned(machine: Any) -> None:
    shared: list[int] = [0]

    def answer(pushes: int) -> object:
        shared[0] = pushes
        return shared

    result = automaze.learn(Door(answer), machine=machine, **QUICK)
    assert [result.output(word) for word in ("p", "pp", "ppw")] == [[1], [2], [0]]
    assert result.plan("p", output=[3]) == ["p", "p"]


@pytest.mark.parametrize("kind", ["dfa", "mealy", "moore"])
def test_a_sul_is_learned_and_converts_back(kind: str) -> None:
    random.seed(1)
    inputs = [0, "SYN(V,0)", "a b"]
    outputs = {} if kind == "dfa" else {"output_alphabet_size": 3, "custom_output_alphabet": [7, "x", (1, 2)]}
    truth = generate_random_deterministic_automata(kind, 12, 3, custom_input_alphabet=inputs, **outputs)
    calls: list[str] = []

    class Logged(AutomatonSUL):  # type: ignore[misc]
        def pre(self) -> None:
            calls.append("pre")
            super().pre()

        def post(self) -> None:
            calls.append("post")

    result = automaze.learn(Logged(truth), hints=[["SYN(V,0)", 0, "a b"]], **QUICK)
    assert result.automaton.kind == kind and bisimilar(result.to_aalpy(), truth)
    assert calls == ["pre", "post"] * result.report["resets"]


@pytest.mark.skipif("AUTOMAZE" not in os.environ, reason="needs the command's path in AUTOMAZE")
@pytest.mark.parametrize(
    ("target", "options", "flags"),
    [
        ("office", {"seed": 3}, "--seed 3"),
        ("wet-floor", {"noisy": True}, "--noisy"),
        ("figure-one", {"words": ["b", "a", ["a", "a"]]}, "--words b,a,aa"),
        ("chimes", {"machine": "moore", "unaided": True, "effort": 0.1}, "--machine moore --unaided --effort 0.1"),
        (
            "regex:.*ab",
            {"alphabet": "abc", "learner": "kv", "hints": ["cab"]},
            "--alphabet abc --learner kv --hint cab",
        ),
    ],
)
def test_a_target_gives_what_the_command_does(target: str, options: Any, flags: str, tmp_path: Path) -> None:
    files = ["--out", "a.svg", "--rule-out", "r.dot", "--curve", "c.csv"]
    command = [os.environ["AUTOMAZE"], "run", target, "--json", *flags.split(), *files]
    report = json.loads(subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout)
    result = automaze.learn(target, full_curve=True, **options)
    assert result.report | {"seconds": 0} == report | {"seconds": 0}
    result.rules.save(tmp_path / "ours.dot")
    assert result.automaton.to_svg() == (tmp_path / "a.svg").read_text()
    assert (tmp_path / "ours.dot").read_text() == (tmp_path / "r.dot").read_text()
    rows = [f"{actions},{states},{accuracy:.4f}" for actions, states, accuracy in result.curve]
    assert rows == (tmp_path / "c.csv").read_text().split()[1:]


def test_every_option_of_run_has_its_type() -> None:
    assert set(automaze.RunOptions.__annotations__) == {keyword for keyword, *_ in _core.Settings.known()}


@pytest.mark.parametrize(
    ("env", "options", "error", "message"),
    [
        ("ofice", {}, InputError, "did you mean `office`"),
        ("FrozenLake-v1", {}, InputError, r"gymnasium.make\('FrozenLake-v1'\)"),
        ("office", {"max_action": 5}, TypeError, "Did you mean 'max_actions'"),
        ("office", {"effort": 0}, InputError, "'effort': expected a number above 0"),
        ("office", {"seed": -1}, InputError, "'-1' for 'seed'"),
        ("office", {"learner": "l#"}, InputError, "lazy-iid"),
        ("office", {"learner": "id"}, InputError, 'words, or use examples="teacher"'),
        ("office", {"blind": "no"}, TypeError, "True or False"),
        ("office", {"hints": "UU"}, TypeError, "a list of words"),
        ("office", {"hints": ["UX"]}, InputError, "`X` is not a symbol"),
        ("office", {"words": ["U"], "extra_states": 1}, InputError, "cannot be used with"),
        ("office", {"no_reset": True, "full_curve": True}, InputError, "a curve needs resets"),
        ("office", {"no_reset": True, "noisy": True}, InputError, "needs resets"),
        ("office", {"level": 2}, InputError, "Sokoban"),
        ("office", {"success": "end"}, InputError, "only to a Gymnasium"),
        (Door(), {"examples": "teacher"}, InputError, "give an environment a reference"),
        (Hall(), {"above": "1"}, InputError, "above is a number"),
        (type("Old", (Hall,), {"reset": lambda _: 0})(), {}, InputError, "`reset` returned 0.*older Gym"),
        (type("Old", (Hall,), {"step": lambda *_: (0, 0, False, {})})(), {}, InputError, "`step` returned.*older Gym"),
        (gymnasium.vector.SyncVectorEnv([Hall]), {}, TypeError, "not a vector"),
        (Door, {}, TypeError, r"write Door\(\)"),
        (5, {}, TypeError, "not int"),
        (Door(), {"actions": [1, "1"]}, InputError, "both called `1`"),
        (Door(), {"actions": range(10**12)}, InputError, "limited to 65535"),
        (Door(), {"actions": []}, InputError, "what are the actions"),
        (Door(str), {}, InputError, "`reset` returned '0'.*machine=\"mealy\""),
        (Door(), {"reference": "office"}, InputError, "only the reference has"),
    ],
)
def test_bad_input_is_named(env: object, options: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message) as caught:
        automaze.learn(env, **options)
    assert "--" not in str(caught.value).replace("-->", "")


def test_a_quoted_line_is_not_reworded() -> None:
    with pytest.raises(InputError, match=r"(?s)^unclosed.*1 \| the program --seed\["):
        automaze.learn("regex:the program --seed[")


def test_a_reference_ends_the_run_or_is_contradicted() -> None:
    exact = automaze.learn(Door(), reference=DOOR)
    assert exact.report["verdict"] == "exact" and exact.curve[-1].accuracy == 1
    assert automaze.learn(Door(), reference=exact).report["steps"] == exact.report["steps"]
    with pytest.warns(AutomazeWarning, match="disagree on the word"):
        assert automaze.learn(Door(), reference="regex:(p|w)*pp").report["stopped"] == "contradicted"


def test_a_run_without_success_warns_and_returns() -> None:
    with pytest.warns(AutomazeWarning, match="max_actions") as caught:
        result = automaze.learn("office", max_actions=1e2)  # type: ignore[arg-type]
    assert not result.succeeded and "budget" in repr(result) and caught[0].filename == __file__
    with pytest.warns(AutomazeWarning, match="nothing is accepted.*hints"):
        automaze.learn(Door(lambda _: False), effort=0.001)
    with pytest.warns(AutomazeWarning, match="nothing is accepted.*point of no return"):
        assert not automaze.learn(Hall(), no_reset=True).succeeded


def test_with_no_reset_there_is_one() -> None:
    door = Door()
    assert len(automaze.learn(door, no_reset=True, **QUICK).automaton) == 4 and door.resets == 1
    resets: list[object] = []

    class Counted(gymnasium.Wrapper[Any, Any, Any, Any]):
        def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
            resets.append(seed)
            return super().reset(seed=seed)

    result = automaze.learn(Counted(automaze.make(DOOR)), no_reset=True, **QUICK)
    assert len(result.automaton) == 4 and resets == [0]


def test_with_no_reset_a_plan_goes_on_from_where_the_agent_ends() -> None:
    door = Door()
    result = automaze.learn(door, no_reset=True, **QUICK)
    assert result.plan() == ["p"] * (3 - door.pushes) and result.curve == []
    with pytest.raises(InputError, match="no reset"):
        automaze.RuleObservation(automaze.make(DOOR), automaze.learn(DOOR, no_reset=True))


def test_a_scene_that_has_no_reset_is_learned_so_unless_resets_are_asked_for() -> None:
    assert automaze.learn("night-garden").report["resets"] == 1
    assert automaze.learn("night-garden", resets=True).automaton == automaze.load("night-garden")


def test_noisy_outvotes_wrong_answers() -> None:
    dice = random.Random(1)
    result = automaze.learn(Door(lambda pushes: (pushes == 3) != (dice.random() < 0.02)), noisy=True, **QUICK)
    assert automaze.compare(result, DOOR) and result.frequencies is None


def test_a_journal_resumes(tmp_path: Path) -> None:
    first, second = (automaze.learn(Door(), journal=tmp_path / "door.journal", **QUICK) for _ in range(2))
    assert second.automaton == first.automaton and second.report["steps"] < first.report["steps"] / 2


@pytest.mark.parametrize(("error", "stopped"), [(ZeroDivisionError, "failed"), (KeyboardInterrupt, "interrupted")])
def test_an_exception_comes_back_with_its_traceback_and_the_hypothesis(error: Any, stopped: str) -> None:
    calls = itertools.count()

    def wears_out(pushes: int) -> bool:
        if next(calls) == 2_000:
            raise error("worn out")
        return pushes == 3

    with pytest.raises(error, match="worn out") as caught:
        automaze.learn(Door(wears_out))
    assert traceback.extract_tb(caught.tb)[-1].name == "wears_out"
    kept = caught.value.result
    assert kept.report["stopped"] == stopped and automaze.compare(kept, DOOR) and kept is automaze.last_unfinished()


@pytest.mark.parametrize("env", [DOOR, Door()])
def test_ctrl_c_ends_a_long_run(env: object, monkeypatch: pytest.MonkeyPatch) -> None:
    watch = _core.Watch()
    monkeypatch.setattr(_core, "Watch", lambda: watch)
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupt() -> None:
        while watch.actions < 5_000:
            time.sleep(0.001)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        automaze.learn(env, unaided=True, effort=1e6)
    kept = vars(caught.value)["result"]
    assert kept.report["stopped"] == "interrupted" and automaze.compare(kept, DOOR)


def test_an_environment_with_no_automaton_is_told_so() -> None:
    dice = random.Random(1)
    with pytest.raises(EnvironmentFailure, match=r"in two ways.*noisy=True"):
        automaze.learn(Door(lambda _: dice.random() < 0.5))

    class Clock(Door):
        def reset(self) -> object:
            self.steps = 0
            return super().reset()

    clock: Door = Clock(lambda pushes: Observation(pushes == 3, view=clock.steps))
    with pytest.raises(EnvironmentFailure, match="keeps changing"):
        automaze.learn(clock)
    assert automaze.compare(automaze.learn(clock, blind=True, **QUICK), DOOR)


def test_outputs_that_would_fill_the_memory_are_refused() -> None:
    frames = itertools.count()
    with pytest.raises(InputError, match="256 MiB in all, and 17 different"):
        automaze.learn(Door(lambda _: {"frame": np.full(2 << 20, next(frames), np.int64)}), machine="mealy")


def test_progress_shows_on_a_long_run_only(capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 3_600)
    automaze.learn(Door(), **QUICK)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(_progress, "LOG_SECONDS", 0.001)
    shown = ""

    def waits_for_a_line(pushes: int) -> bool:
        nonlocal shown
        while pushes == 3 and " actions, " not in shown:
            shown += capsys.readouterr().err
        return pushes == 3

    automaze.learn(Door(waits_for_a_line), **QUICK)
    assert shown.startswith("automaze: ")
