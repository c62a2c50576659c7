"""Tabular Q-learning on a task with memory, with and without the learned rule's state in its observation.

    pip install matplotlib
    python python/examples/q_learning.py [--scene craft] [--out q-learning.svg]

In `office` the agent must fetch coffee and mail before it goes to the desk, and sees only where it stands. No fixed
choice for each cell can do it, since the mail room has one door, to be passed both ways. The rule is learned by acting
too, with a referee to say when it is exact, and the plot charges those actions.
"""

import argparse
import random
from collections import defaultdict
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
from gymnasium.wrappers import TimeLimit

import automaze

DISCOUNT = 0.95
LEARNING_RATE = 0.5
EXPLORATION = 0.02
EPISODE_STEPS = 200
POINTS = 50

Env = gymnasium.Env[Any, Any]


def key(observation: Any) -> bytes:
    return b"".join(map(key, observation)) if isinstance(observation, tuple) else bytes(observation)


def q_learning(env: Env, actions: int, steps: int, seed: int) -> list[float]:
    """The share of episodes that were won, in each of `POINTS` stretches of the training."""
    dice, choices = random.Random(seed), range(actions)
    # Optimistic values, so that whatever is untried gets tried.
    values: dict[bytes, list[float]] = defaultdict(lambda: [1.0] * actions)
    row, shares = values[key(env.reset()[0])], []
    for _ in range(POINTS):
        wins = episodes = 0
        for _ in range(steps // POINTS):
            action = dice.choice(choices) if dice.random() < EXPLORATION else max(choices, key=row.__getitem__)
            observation, reward, has_ended, is_cut, info = env.step(action)
            after = values[key(observation)]
            row[action] += LEARNING_RATE * (float(reward) + (0 if has_ended else DISCOUNT * max(after)) - row[action])
            row = after
            if has_ended or is_cut:
                wins, episodes = wins + info["is_success"], episodes + 1
                row = values[key(env.reset()[0])]
        shares.append(wins / max(episodes, 1))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scene", default="office")
    parser.add_argument("--steps", type=int, default=150_000, help="of each training (default: %(default)s)")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--out", default="q-learning.svg")
    args = parser.parse_args()

    env = automaze.make(args.scene)
    result = automaze.learn(args.scene, resets=True)
    cost = result.curve[-1].actions
    print(result)

    _, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    # The actions that it took to learn the rule are charged to the agent that uses it.
    agents: list[tuple[str, Env, int]] = [
        ("the view and the learned rule's state", automaze.RuleObservation(env, result), cost),
        ("the view alone", env, 0),
    ]
    for label, seen, spent in agents:
        limited = TimeLimit(seen, EPISODE_STEPS)
        runs = [q_learning(limited, len(env.action_names), args.steps, seed) for seed in range(args.seeds)]
        actions = spent + np.arange(1, POINTS + 1) * (args.steps // POINTS)
        axes.plot(actions, np.median(runs, axis=0), label=label)
        axes.fill_between(actions, np.min(runs, axis=0), np.max(runs, axis=0), alpha=0.2)
        print(f"With {label}, {np.median(runs, axis=0)[-1]:.0%} of the last episodes were won.")
    axes.set(xlabel=f"actions, with the {cost:,} that learned the rule", ylabel="share of episodes won")
    axes.set(title=f"Q-learning on {args.scene}: median and range of {args.seeds} seeds", xlim=0, ylim=(-0.03, 1.03))
    axes.legend(title="The agent observes", loc="lower right", bbox_to_anchor=(1, 0.15))
    plt.savefig(args.out, dpi=130)


if __name__ == "__main__":
    main()
