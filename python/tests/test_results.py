"""What can be done with a result, and `infer` and `compare`."""

import itertools
import multiprocessing
import pickle
import random
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest
from worlds import DOOR, QUICK, Door

import automaze
from automaze import InputError


@pytest.mark.parametrize("seed", range(5))
def test_a_plan_is_the_first_shortest_word_from_every_state(seed: int) -> None:
    automaton = automaze.load(f"random:9,2,{seed}")
    words = [list(word) for length in range(9) for word in itertools.product("ab", repeat=length)]
    for state in range(len(automaton)):
        assert automaton.plan(state) == next((word for word in words if automaton.accepts(word, state)), None)


def test_a_plan_goes_on_from_a_word_and_a_dead_end_has_none() -> None:
    result = automaze.learn("regex:abc")
    assert (result.plan("a"), result.plan(["a", "b", "c"]), result.plan("b")) == (["b", "c"], [], None)
    for state in (-1, 5):
        with pytest.raises(InputError, match="from 0 to 4"):
            result.plan(state)


@pytest.mark.parametrize(
    ("env", "options"),
    [("office", {}), ("key-and-door", {"machine": "mealy"}), (Door(lambda n: (n, "x")), {"machine": "moore", **QUICK})],
)
def test_a_result_pickles_whole(env: object, options: Any) -> None:
    result = automaze.learn(env, **options)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.automaton, copy.report, copy.curve) == (result.automaton, result.report, result.curve)
    assert copy.rules == result.rules and copy._repr_html_() == result._repr_html_()
    assert copy.output(result.automaton.actions) == result.output(result.automaton.actions)


def test_an_error_pickles_with_its_hypothesis() -> None:
    answers = itertools.count()
    with pytest.raises(automaze.EnvironmentFailure) as caught:
        automaze.learn(Door(lambda _: next(answers) > 9))
    assert pickle.loads(pickle.dumps(caught.value)).result.report["stopped"] == "failed"


@pytest.mark.parametrize("name", ["a.dot", "a.JSON", "a.jff"])
def test_a_saved_file_loads_as_the_same_automaton(name: str, tmp_path: Path) -> None:
    result = automaze.learn("chimes")
    result.save(tmp_path / name)
    assert automaze.load(tmp_path / name) == result.automaton == automaze.load("chimes")


def test_a_file_that_cannot_be_written_is_named(tmp_path: Path) -> None:
    result = automaze.learn(DOOR)
    with pytest.raises(InputError, match=r"a\.doc: its extension"):
        result.save(tmp_path / "a.doc")
    with pytest.raises(FileNotFoundError, match="missing"):
        result.save(tmp_path / "missing" / "a.dot")
    assert not list(tmp_path.iterdir())


def test_names_stay_text_in_a_notebook() -> None:
    door = type("<script>", (Door,), {})()
    result = automaze.learn(door, actions={"<b>&": "p", "w": "w"}, **QUICK)
    assert "<b>&" in "".join(ElementTree.fromstring(result.automaton.to_svg()).itertext())
    assert "&lt;script&gt;" in result._repr_html_() and "<script>" not in result._repr_html_()
    assert automaze.load("random:3000,2,1")._repr_svg_() is None


def test_a_sparse_curve_is_part_of_the_full_one() -> None:
    sparse, full = (automaze.learn("random:300,4,1", full_curve=is_full).curve for is_full in (False, True))
    assert 10 < len(sparse) < len(full) / 2 and sparse[-1] == full[-1]
    assert {point[1:] for point in sparse} <= {point[1:] for point in full}


@pytest.mark.parametrize("spell", ["".join, lambda word: [ord(letter) for letter in word], " ".join])
def test_infer_takes_words_as_text_or_as_actions(spell: Any) -> None:
    truth = automaze.load(DOOR)
    words = [word for length in range(8) for word in itertools.product("pw", repeat=length)]
    rows = [(spell(word), truth.accepts(word)) for word in words]
    result = automaze.infer(rows[:127], learner="rpni", test=rows[127:])
    assert (len(result.automaton), result.report["words"], result.report["accuracy"]) == (4, 127, 1)
    assert result.accepts(spell("wppp"))


def test_infer_reads_a_file_and_names_bad_input(tmp_path: Path) -> None:
    (tmp_path / "sample.txt").write_text("3 2\n1 2 a b\n0 0\n0 1 b\n")
    assert automaze.infer(tmp_path / "sample.txt").accepts("ab")
    with pytest.raises(InputError, match="both accepts and rejects"):
        automaze.infer([("a", True), ("a", False)])
    with pytest.raises(InputError, match="a word and whether"):
        automaze.infer(["ab"])  # type: ignore[list-item]
    with pytest.raises(InputError, match="share no symbol"):
        automaze.infer({"x": True}, test=tmp_path / "sample.txt")
    with pytest.warns(automaze.AutomazeWarning, match="1 of 2 rows"):
        automaze.infer({"a": True}, test={"a": True, "ab": False})


def test_infer_points_out_a_wrong_label_and_can_leave_it_out() -> None:
    truth = automaze.load(DOOR)
    rows = [(word, truth.accepts(word)) for length in range(10) for word in itertools.product("pw", repeat=length)]
    rows[900] = rows[900][0], not rows[900][1]
    with pytest.warns(automaze.AutomazeWarning, match=r"\[900\], 4 states.*noisy=True"):
        assert len(automaze.infer(rows).automaton) > 4
    result = automaze.infer(rows, noisy=True)
    assert result.automaton == truth and result.report["wrong_rows"] == [900]


def test_a_forked_process_can_infer_after_its_parent() -> None:
    truth, dice = automaze.load("random:60,2,1"), random.Random(1)
    rows = [(word, truth.accepts(word)) for word in ("".join(dice.choices("ab", k=16)) for _ in range(5_000))]
    own = automaze.infer(rows)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(automaze.infer, [rows]).get(timeout=300).automaton == own.automaton


def test_compare_gives_a_shortest_difference() -> None:
    result = automaze.learn(Door(), **QUICK)
    assert automaze.compare(result, "regex:.*ppp") and automaze.compare("regex:a+", "regex:aa*")
    found = automaze.compare("regex:.*pp", result)
    assert not found and found.counterexample == ["p", "p"] and "only regex:.*pp accepts" in repr(found)
    counts, capped = (automaze.learn(Door(f), machine="mealy", **QUICK) for f in (int, lambda n: min(n, 2)))
    assert automaze.compare(counts, capped).report["outputs"] == ["3", "2"]
