"""A Gymnasium environment with discrete actions, as a world for automaze.

    automaze run -- python -m automaze.adapter MiniGrid-DoorKey-5x5-v0
    automaze run -- python -m automaze.adapter FrozenLake-v1 is_slippery=False

Every reset uses one seed. A word is accepted when its last step is a success. Unless told, the
adapter first tours the world, to see what success is or which Minigrid actions it takes.
"""

import argparse
import ast
import importlib
import json
import os
import sys
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from .answers import Adapter, Answer
from .chance import Recall, Refusal
from .success import KINDS, REWARD, Success
from .views import text
from .world import World


@lru_cache(maxsize=1 << 14)
def line_of(accepted: bool, over: bool, view: str | None) -> str:
    return json.dumps({"accepted": accepted, "over": over, "view": view}) + "\n"


def reply(adapter: Adapter, answer: Answer) -> str | None:
    """`None` for a step that was cut off."""
    accepted, over, view, truncated = answer
    is_text = view is None or adapter.world.sees_grid
    return None if truncated else line_of(accepted, over, view if is_text else text(view))


@cache
def requested_action(line: str) -> str | None:
    action: str | None = json.loads(line).get("step")
    return action


def keyword(given: str) -> tuple[str, Any]:
    """`NAME=VALUE`, where the value is Python, JSON or else text."""
    name, equals, value = given.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, as in is_slippery=False, and not {given}")
    with suppress(ValueError, SyntaxError):
        return name.strip(), ast.literal_eval(value.strip())
    with suppress(ValueError):
        return name.strip(), json.loads(value.lower() if value.strip().isalpha() else value)
    return name.strip(), value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("env_id", help="such as MiniGrid-DoorKey-5x5-v0, or MODULE:ID for one of your own")
    add("keywords", nargs="*", default=[], type=keyword, metavar="NAME=VALUE", help="for gymnasium.make")
    add("--seed", type=int, default=0, help="of every reset (default: 0)")
    add("--actions", type=lambda names: [name.strip() for name in names.split(",")], help="such as left,right,forward")
    add("--view", choices=["full", "partial"], default="full", help="for Minigrid: the whole grid, or the agent's own")
    add("--success", choices=KINDS, help="a reward, the episode's end, or info['is_success']")
    add("--above", type=float, metavar="N", help="a success also pays more than N (default: 0 for reward)")
    add("--noisy", action="store_true", help="allow a world that is left to chance, for `automaze run --noisy`")
    add("--no-reset", action="store_true", help="make no trial, for a run with that option")
    return parser.parse_intermixed_args()


def make(env_id: str, keywords: dict[str, Any]) -> Any:
    import gymnasium

    if ":" not in env_id and env_id.startswith(("MiniGrid-", "BabyAI-")):
        importlib.import_module("minigrid")
    return gymnasium.make(env_id, **{"disable_env_checker": True, **keywords})


def start(args: argparse.Namespace) -> Adapter:
    keywords = dict(args.keywords)
    lifts_time_limit, lifts_grid_limit = "max_episode_steps" not in keywords, "max_steps" not in keywords
    env = make(args.env_id, keywords)
    world = World(
        env, args.seed, lifts_time_limit=lifts_time_limit, lifts_grid_limit=lifts_grid_limit, noisy=args.noisy
    )
    if not world.actions:
        raise Refusal(f"{args.env_id} has the actions {env.action_space}, which are not discrete, or are too many")
    actions = world.choose(args.actions) if args.actions else None
    adapter = Adapter(world, actions, Success.given(args.success, args.above), args.view)
    adapter.prepare(may_reset=not args.no_reset)
    return adapter


def main() -> int:
    args = parse_arguments()

    def tell(message: object) -> None:
        print(f"{args.env_id}: {message}", file=sys.stderr)

    # Libraries print greetings, so the protocol keeps the real output and they get standard error.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from gymnasium.error import Error

    try:
        adapter = start(args)
    except (Refusal, Error, ImportError, TypeError) as error:
        tell(error)
        return 1
    if adapter.doubt:
        tell(f"no success has been seen yet. If the run finds none, {adapter.doubt}")
    elif adapter.guess and adapter.success != REWARD:
        tell(f"taking success to be `{adapter.success}`")
    print(json.dumps({"actions": list(adapter.actions)}), file=answers, flush=True)
    recall = Recall()
    try:
        for line in sys.stdin:
            name = requested_action(line)
            answer = reply(adapter, adapter.reset() if name is None else adapter.step(adapter.actions[name]))
            if not args.noisy:
                recall.add(name, answer)
            answers.write(answer or '{"truncated": true}\n')
            answers.flush()
    except Refusal as refusal:
        tell(refusal)
        return 1
    return 0
