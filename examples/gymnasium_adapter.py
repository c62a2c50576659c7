#!/usr/bin/env python3
"""A deterministic Gymnasium environment with discrete actions, as a world for automaze.

    pip install minigrid
    automaze run -- python examples/gymnasium_adapter.py MiniGrid-DoorKey-5x5-v0
    automaze run -- python examples/gymnasium_adapter.py FrozenLake-v1 is_slippery=False

This is `python -m automaze.adapter`, run from a clone without building or installing the Python package.
"""

import runpy
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

package = Path(__file__).resolve().parents[1] / "python" / "automaze"
if package.is_dir():
    # A bare parent, since the package's own __init__ needs the compiled core.
    spec = ModuleSpec("_automaze_source", None, is_package=True)
    spec.submodule_search_locations = [str(package)]
    sys.modules[spec.name] = module_from_spec(spec)
runpy.run_module("_automaze_source.adapter" if package.is_dir() else "automaze.adapter", run_name="__main__")
