#!/usr/bin/env python3
"""A deterministic Gymnasium environment with discrete actions, as a world for automaze.

    pip install minigrid
    automaze run -- python examples/gymnasium_adapter.py MiniGrid-DoorKey-5x5-v0

Every reset uses one seed, and there is no step limit. A word is accepted when its last step is
rewarded. An episode that ends with a reward is over from the next step, and any other at once.
"""

import argparse
import hashlib
import json
import os
import sys

MINIGRID_ACTIONS = ["left", "right", "forward", "pickup", "toggle"]


class Adapter:
    """`reset` and `step` give the protocol's answers."""

    def __init__(self, env_id, seed=0, actions=None):
        import gymnasium

        is_minigrid = env_id.startswith(("MiniGrid-", "BabyAI-"))
        # A step limit would make the number of steps taken a part of every state.
        self.env = gymnasium.make(f"minigrid:{env_id}" if is_minigrid else env_id, max_episode_steps=-1)
        self.grid_world = self.env.unwrapped if is_minigrid else None
        self.seed = seed
        if not isinstance(self.env.action_space, gymnasium.spaces.Discrete):
            raise ValueError(f"{env_id} has the actions {self.env.action_space}, which are not discrete")
        if is_minigrid:
            known = {action.name: action.value for action in self.grid_world.actions}
            # The view comes from the whole grid, so the agent's own, slow to draw, is not needed.
            self.grid_world.gen_obs = lambda: None
            self.env = self.grid_world
        else:
            first = int(self.env.action_space.start)
            known = {str(number): number for number in range(first, first + self.env.action_space.n)}
        names = actions or (MINIGRID_ACTIONS if is_minigrid else known)
        if unknown := [name for name in names if name not in known]:
            raise ValueError(f"{env_id} has no action {unknown[0]}; it has {', '.join(known)}")
        self.actions = {name: known[name] for name in names}
        self.ended = False

    def reset(self):
        observation, _ = self.env.reset(seed=self.seed)
        if self.grid_world:
            self.grid_world.max_steps = float("inf")
        self.ended = False
        return {"accepted": False, "view": self.view(observation)}

    def step(self, name):
        if self.ended:
            return {"accepted": False, "over": True}
        observation, reward, self.ended, _, _ = self.env.step(self.actions[name])
        accepted = bool(reward > 0)
        return {"accepted": accepted, "over": bool(self.ended and not accepted), "view": self.view(observation)}

    def view(self, observation):
        if not (world := self.grid_world):
            return plain(observation)
        things = [(at, thing.encode()) for at, thing in enumerate(world.grid.grid) if thing and thing.type != "wall"]
        held = world.carrying and world.carrying.encode()
        return [*map(int, world.agent_pos), int(world.agent_dir), held, things]


def plain(observation):
    """An observation as JSON. An array becomes its digest, since views are only compared."""
    if isinstance(observation, dict):
        return {str(key): plain(value) for key, value in observation.items()}
    if isinstance(observation, (list, tuple)):
        return [plain(value) for value in observation]
    if getattr(observation, "ndim", 0) > 0:
        return hashlib.blake2b(observation.tobytes(), digest_size=8).hexdigest()
    return observation.item() if hasattr(observation, "item") else observation


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("env_id", help="such as MiniGrid-DoorKey-5x5-v0, or MODULE:ID for one of your own")
    parser.add_argument("--seed", type=int, default=0, help="of every reset (default: 0)")
    parser.add_argument("--actions", type=lambda names: names.split(","), help="a list, such as left,right,forward")
    args = parser.parse_args()

    # Libraries print greetings, so the protocol keeps the real output and they get standard error.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        adapter = Adapter(args.env_id, args.seed, args.actions)
    except Exception as error:
        sys.exit(f"{parser.prog}: {error}")

    print(json.dumps({"actions": list(adapter.actions)}), file=answers, flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        answer = adapter.step(request["step"]) if "step" in request else adapter.reset()
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
