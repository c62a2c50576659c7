"""Prints a Minigrid level as a scene with the same language.

    python -m automaze.minigrid MiniGrid-DoorKey-5x5-v0 --seed 3 > level.ron
    automaze watch level.ron

The actions are l r f p d t, for left, right, forward, pickup, drop and toggle. A word is accepted when its last step
is rewarded. There is no step limit.
"""

import argparse
import contextlib
import json
import string
import sys
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import Any

import gymnasium

from ._errors import InputError
from .adapter.program import keyword, make
from .adapter.world import minigrid_of

__all__ = ["to_scene"]

FACING = ["Right", "Down", "Left", "Up"]
TILES = {"Wall": "#", "Goal": "G", "Lava": "~"}
# The letters that each kind of thing has first.
USUAL_LETTERS = {"key": "k", "ball": "a", "box": "b", "floor": "f", "locked": "L", "closed": "C", "open": "O"}
OTHER_LETTERS = [letter for letter in string.ascii_letters if letter not in "Gv" + "".join(USUAL_LETTERS.values())]

UNSAYABLE = {
    "DynamicObstaclesEnv": "its obstacles move at random",
    "GoToDoorEnv": "it is won by the action `done`, which is not one of l r f p d t",
    "GoToObjectEnv": "it is won by the action `done`, which is not one of l r f p d t",
    "PutNearEnv": "it is won by dropping one thing near another, and any other drop ends it",
    "RoomGridLevel": "BabyAI's instructions are checked by a program of their own",
}


class Unsayable(Exception):
    """Names what a scene cannot say."""


def own_name(kind: type) -> str | None:
    """Of one of Minigrid's own classes. What anyone else's does is unknown, whatever its name."""
    return kind.__name__ if kind.__module__.startswith("minigrid.") else None


class Level:
    """A level's parts, as a scene writes them."""

    def __init__(self, grid: Any) -> None:
        self.grid = grid
        self.legend: dict[str, str] = {}
        self.letters: dict[tuple[object, ...], str] = {}
        self.spare: Iterator[str] = chain(OTHER_LETTERS, filter(str.isalpha, map(chr, count(0x410))))
        # The things that the task tells apart from others that look the same.
        self.singled_out: list[object] = []
        self.marked_cells: dict[tuple[int, int], str] = {}
        self.pick_up = "PickUpAhead"
        self.wins: list[str] = []
        self.loses: list[str] = []

    def things(self) -> Iterator[Any]:
        for thing in self.grid.grid.grid:
            while thing is not None:
                yield thing
                thing = thing.contains

    def letter(self, thing: Any, door_state: str | None = None) -> str:
        """Its letter, which gets an entry in the legend. With a `door_state`, that of the door in that state."""
        kind = own_name(type(thing))
        if kind in TILES:
            return TILES[kind]
        if kind not in ("Key", "Ball", "Box", "Door", "Floor"):
            raise Unsayable(f"it holds a {type(thing).__name__}, whose behaviour is a program of its own")
        if kind == "Door" and not door_state:
            door_state = "open" if thing.is_open else "locked" if thing.is_locked else "closed"
        if thing.contains is not None and own_name(type(thing.contains)) in TILES:
            raise Unsayable(f"a box holds a {thing.contains.type}, and a scene's tiles never change")
        inside = None if thing.contains is None else self.letter(thing.contains)
        identity = kind, thing.color, door_state, inside, id(thing) if thing in self.singled_out else None
        if identity not in self.letters:
            usual = USUAL_LETTERS[door_state or thing.type]
            letter = self.letters[identity] = next(self.spare) if usual in self.letters.values() else usual
            fields = self.door_fields(thing, door_state) if door_state else self.fields(thing, inside)
            self.legend[letter] = f"Thing({fields})"
        return self.letters[identity]

    def fields(self, thing: Any, inside: str | None) -> str:
        name = f'name: "{thing.color} {thing.type}"'
        if thing.type == "floor":
            return name
        opens = f"Become(It, '{inside}')" if inside else "Remove(It)"
        return f"{name}, blocks: true, portable: true" + (f", on_use: {opens}" if thing.type == "box" else "")

    def door_fields(self, door: Any, state: str) -> str:
        fields = f'name: "{state} {door.color} door", picture: "door-{state}"'
        fields += "" if state == "open" else ", blocks: true"
        has_key = any((thing.type, thing.color) == ("key", door.color) for thing in self.things())
        if state == "locked" and not has_key:
            return fields
        swings = f"Become(It, '{self.letter(door, 'closed' if state == 'open' else 'open')}')"
        on_use = f'If(Carrying("{door.color} key"), {swings})' if state == "locked" else swings
        return f"{fields}, on_use: {on_use}"

    def is_open(self, door: Any) -> str:
        self.singled_out.append(door)
        return f"Exists('{self.letter(door, 'open')}')"

    def cell(self, x: int, y: int) -> str:
        thing = self.grid.grid.get(x, y)
        if (x, y) != tuple(self.grid.agent_pos):
            return self.marked_cells.get((x, y)) or ("." if thing is None else self.letter(thing))
        if thing is not None:
            raise Unsayable(f"the agent starts on a {thing.type}")
        return "@"


def reach_the_goal(level: Level) -> None:
    """Every level has this much."""


def open_the_door(level: Level) -> None:
    level.wins.append(level.is_open(level.grid.door))


def pick_up_the_target(level: Level) -> None:
    level.singled_out.append(level.grid.obj)
    level.wins.append(f"Carrying('{level.letter(level.grid.obj)}')")


def fetch(level: Level) -> None:
    for thing in level.things():
        if thing.can_pickup():
            is_wanted = (thing.color, thing.type) == (level.grid.targetColor, level.grid.targetType)
            (level.wins if is_wanted else level.loses).append(f"Carrying('{level.letter(thing)}')")


def open_red_then_blue(level: Level) -> None:
    red, blue = level.is_open(level.grid.red_door), level.is_open(level.grid.blue_door)
    level.wins.append(f"All([{red}, {blue}])")
    level.loses.append(f"All([Not({red}), {blue}])")


def go_to_the_match(level: Level) -> None:
    level.pick_up = "UseAhead"
    level.marked_cells = {level.grid.success_pos: TILES["Goal"], level.grid.failure_pos: TILES["Lava"]}


# By the class whose `step` the level has.
TASKS: dict[str, Callable[[Level], None]] = {
    "MiniGridEnv": reach_the_goal,
    "UnlockEnv": open_the_door,
    "KeyCorridorEnv": pick_up_the_target,
    "UnlockPickupEnv": pick_up_the_target,
    "BlockedUnlockPickupEnv": pick_up_the_target,
    "ObstructedMazeEnv": pick_up_the_target,
    "FetchEnv": fetch,
    "RedBlueDoorEnv": open_red_then_blue,
    "MemoryEnv": go_to_the_match,
}


def task_of(grid: Any) -> Callable[[Level], None]:
    owners = [kind for kind in type(grid).__mro__ if "step" in vars(kind) and kind is not gymnasium.Env]
    for owner in owners:
        if (name := own_name(owner)) not in TASKS:
            raise Unsayable(UNSAYABLE.get(name or "", f"{owner.__name__}.step adds rules of its own"))
    return TASKS[owners[0].__name__]


def quoted(text: str) -> str:
    return json.dumps(" ".join(text.split()), ensure_ascii=False)


def any_of(conditions: list[str]) -> str:
    distinct = list(dict.fromkeys(conditions))
    return distinct[0] if len(distinct) == 1 else f"Any([{', '.join(distinct)}])"


def write(grid: Any, name: str) -> str:
    level = Level(grid)
    task_of(grid)(level)
    if grid.carrying is not None:
        raise Unsayable(f"the agent starts with a {grid.carrying.type} in its hands")
    rows = ["".join(level.cell(x, y) for x in range(grid.width)) for y in range(grid.height)]
    wins = level.wins + ["OnGoal"] * any(TILES["Goal"] in row for row in rows)
    if not wins:
        raise Unsayable("it has no goal and no task, so nothing is ever rewarded")
    drop = 'If(Ahead("empty"), DropAhead)'
    actions = {"l": "TurnLeft", "r": "TurnRight", "f": "Forward", "p": level.pick_up, "d": drop, "t": "UseAhead"}

    def block(field: str, brackets: str, items: list[str]) -> list[str]:
        return [f"{field}: {brackets[0]}", *(f"    {item}," for item in items), f"{brackets[1]},"] if items else []

    lines = [
        f"name: {quoted(name)},",
        f"about: {quoted(f'A level of Minigrid: {grid.mission}.')},",
        *block("map", "[]", [quoted(row) for row in rows]),
        f"facing: {FACING[grid.agent_dir]},",
        *block("actions", "{}", [f"'{letter}': {effect}" for letter, effect in actions.items()]),
        *block("legend", "{}", [f"'{letter}': {thing}" for letter, thing in sorted(level.legend.items())]),
        f"accept: {any_of(wins)},",
        *([f"ends_when: {any_of(level.loses)},"] if level.loses else []),
        "ends_on_accept: true,",
    ]
    return "Scene(\n" + "".join(f"    {line}\n" for line in lines) + ")\n"


def to_scene(env: Any, seed: int = 0) -> str:
    """The text of a scene for the level that `env` has after a reset with `seed`. `env` may also be a level's id.

    Wrappers are left out. Raises `InputError`, which names the cause, for a level that a scene cannot say.
    """
    env = make(env, {}) if isinstance(env, str) else env
    name = getattr(env.unwrapped.spec, "id", type(env.unwrapped).__name__)
    if (grid := minigrid_of(env)) is None:
        raise InputError(f"{name} is not a level of Minigrid")
    grid.reset(seed=seed)
    try:
        return write(grid, f"{name}, seed {seed}")
    except Unsayable as cause:
        raise InputError(f"{name} cannot be a scene: {cause}") from None


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m automaze.minigrid", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("env_id", metavar="ID", help="such as MiniGrid-DoorKey-5x5-v0, or MODULE:ID for your own")
    parser.add_argument("keywords", nargs="*", default=[], type=keyword, metavar="NAME=VALUE", help="for its maker")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the layout (default: 0)")
    args = parser.parse_intermixed_args()
    try:
        # Libraries print greetings, and the output is the scene alone.
        with contextlib.redirect_stdout(sys.stderr):
            scene = to_scene(make(args.env_id, dict(args.keywords)), args.seed)
    except (InputError, gymnasium.error.Error, ImportError, TypeError) as error:
        advice = ". Try `pip install minigrid`" if getattr(error, "name", None) == "minigrid" else ""
        print(f"error: {error}{advice}", file=sys.stderr)
        return 2
    sys.stdout.buffer.write(scene.encode())
    return 0


if __name__ == "__main__":
    sys.exit(main())
