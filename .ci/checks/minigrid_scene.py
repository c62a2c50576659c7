"""Prints the automaton of the real MiniGrid-DoorKey-5x5-v0, with the action letters of the scene `door-key`."""

import json

from minigrid_costs import true_automaton

ACTIONS = {"d": "drop", "f": "forward", "l": "left", "p": "pickup", "r": "right", "t": "toggle"}

automaton = true_automaton("MiniGrid-DoorKey-5x5-v0", list(ACTIONS.values()))
print(json.dumps({**automaton, "alphabet": list(ACTIONS)}))
