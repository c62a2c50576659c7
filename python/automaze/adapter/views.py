"""Observations as plain data, to be compared."""

import hashlib
import json
from collections.abc import Mapping
from enum import Enum
from itertools import compress
from typing import Any


def plain(observation: Any, listed: int = 0) -> Any:
    """An observation as JSON. An array of more than `listed` items becomes its digest."""
    if observation is None or isinstance(observation, (int, float, str)):
        return observation
    if hasattr(observation, "ndim"):
        if observation.ndim == 0:
            return plain(observation.item(), listed)
        import numpy as np

        array = np.asarray(observation)
        if array.dtype.kind in "biuf" and array.size <= listed:
            return array.tolist()
        # The bytes of an array of objects are only their addresses.
        if array.dtype.hasobject:
            return plain(array.tolist(), listed)
        return hashlib.blake2b(array.tobytes(), digest_size=8).hexdigest()
    if isinstance(observation, Mapping):
        return {str(key): plain(value, listed) for key, value in observation.items()}
    if isinstance(observation, (list, tuple)):
        return [plain(value, listed) for value in observation]
    if isinstance(observation, (set, frozenset)):
        return sorted((plain(value, listed) for value in observation), key=repr)
    if isinstance(observation, Enum):
        return observation.name
    if fields := getattr(observation, "__dict__", None):
        return {type(observation).__name__: plain(fields, listed)}
    if repr(observation) == object.__repr__(observation):
        raise TypeError(f"a {type(observation).__name__} shows nothing to compare it by; give it a __repr__")
    return repr(observation)


def text(observation: object) -> str:
    return str(observation) if isinstance(observation, int) else json.dumps(plain(observation), sort_keys=True)


def whole_grid(grid: Any) -> str:
    """All that can change in a Minigrid level."""
    cells = grid.grid.grid
    things = [(at, it.encode()) for at, it in compress(enumerate(cells), cells) if it.type != "wall"]
    held = grid.carrying and grid.carrying.encode()
    return repr((*map(int, grid.agent_pos), int(grid.agent_dir), held, things))
