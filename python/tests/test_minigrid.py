"""Minigrid's levels as scenes, held against the real package."""

import random
import subprocess
import sys
from pathlib import Path
from typing import Any

import gymnasium
import pytest
from minigrid.envs import EmptyEnv

import automaze
from automaze.minigrid import to_scene

ACTIONS = {"l": 0, "r": 1, "f": 2, "p": 3, "d": 4, "t": 5}


def real(level: str, seed: int) -> Any:
    env: Any = gymnasium.make(f"minigrid:MiniGrid-{level}").unwrapped
    env.reset(seed=seed)
    env.gen_obs = dict
    return env


def converted(level: str, seed: int, folder: Path) -> automaze.TargetEnv:
    (folder / "level.ron").write_text(to_scene(f"MiniGrid-{level}", seed), encoding="utf-8")
    return automaze.make(folder / "level.ron")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "level", ["Empty-Random-5x5-v0", "DoorKey-5x5-v0", "Unlock-v0", "KeyCorridorS3R1-v0", "LavaCrossingS9N1-v0"]
)
def test_the_language_is_the_same(level: str, seed: int, tmp_path: Path) -> None:
    """Takes every action in every state that the real level can reach, beside the scene's automaton."""
    truth, env = converted(level, seed, tmp_path).true_automaton, real(level, seed)
    things = [thing for thing in env.grid.grid if thing and thing.type != "wall"]

    def save() -> Any:
        locks = tuple((thing.is_open, thing.is_locked) for thing in things if thing.type == "door")
        return tuple(env.agent_pos), env.agent_dir, env.carrying, tuple(env.grid.grid), locks

    def load(saved: Any) -> None:
        env.agent_pos, env.agent_dir, env.carrying, cells, locks = saved
        env.grid.grid, env.step_count = list(cells), 0
        for door, lock in zip((thing for thing in things if thing.type == "door"), locks, strict=True):
            door.is_open, door.is_locked = lock

    queue = [(save(), 0)]
    met, wins = set(queue), 0
    for saved, state in queue:
        for letter, action in ACTIONS.items():
            load(saved)
            _, reward, has_ended, _, _ = env.step(action)
            after = truth.walk(letter, state)
            assert (reward > 0) == (after in truth.accepting)
            wins += reward > 0
            if has_ended:
                assert all(truth.plan(later) is None for later in truth.transitions[after])
            elif (pair := (save(), after)) not in met:
                met.add(pair)
                queue.append(pair)
    assert wins


@pytest.mark.parametrize(
    "level",
    [
        "UnlockPickup-v0",
        "BlockedUnlockPickup-v0",
        "ObstructedMaze-1Dlh-v0",
        "Fetch-5x5-N2-v0",
        "RedBlueDoors-6x6-v0",
        "MemoryS7-v0",
        "MultiRoom-N2-S4-v0",
        "LockedRoom-v0",
        "KeyCorridorS3R3-v0",
    ],
)
def test_other_levels_walk_alike(level: str, tmp_path: Path) -> None:
    scene, dice = converted(level, 1, tmp_path), random.Random(1)
    for _ in range(8):
        env = real(level, 1)
        env.max_steps = 10**6
        scene.reset()
        for letter in dice.choices("lrffpdt", k=600):
            _, reward, has_ended, _, _ = env.step(ACTIONS[letter])
            view, *answer = scene.step(letter)[:3]
            assert answer == [reward > 0, has_ended] and tuple(view[:2]) == tuple(env.agent_pos)
            if has_ended:
                break


class Windy(EmptyEnv):  # type: ignore[misc]
    def step(self, action: int) -> Any:
        return super().step(2)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ("MiniGrid-Dynamic-Obstacles-5x5-v0", "obstacles move at random"),
        ("MiniGrid-GoToDoor-5x5-v0", "`done`"),
        ("BabyAI-GoToRedBall-v0", "BabyAI's instructions"),
        ("FrozenLake-v1", "not a level of Minigrid"),
        (Windy(), "Windy.step"),
    ],
)
def test_what_a_scene_cannot_say_is_named(level: object, cause: str) -> None:
    with pytest.raises(automaze.InputError, match=cause):
        to_scene(level)


def test_the_command_prints_the_scene_alone() -> None:
    def run(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "automaze.minigrid", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert run("MiniGrid-DoorKey-8x8-v0", "--seed", "3").stdout == to_scene("MiniGrid-DoorKey-8x8-v0", 3)
    refused = run("MiniGrid-PutNear-6x6-N2-v1")
    assert (refused.returncode, refused.stdout) == (2, "") and "dropping one thing near" in refused.stderr
