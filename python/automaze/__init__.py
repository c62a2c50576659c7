"""Learn the automaton of any Gymnasium environment, and use any automaze scene as one.

>>> import automaze
>>> result = automaze.learn("office")
>>> result.rules[0].sentence
'coffee and mail in either order, then the desk'
"""

from . import _core
from ._automaton import Automaton
from ._core import scenes
from ._environments import RuleObservation, TargetEnv, make, register
from ._errors import AutomazeWarning, EnvironmentFailure, InputError
from ._frequencies import Frequencies
from ._learning import last_unfinished, learn
from ._options import RunOptions, TargetOptions
from ._result import CurvePoint, Result, Rule, Rules
from ._subjects import Observation
from ._tools import Comparison, Inference, compare, infer, load

__version__ = _core.VERSION
__all__ = [
    "Automaton",
    "AutomazeWarning",
    "Comparison",
    "CurvePoint",
    "EnvironmentFailure",
    "Frequencies",
    "Inference",
    "InputError",
    "Observation",
    "Result",
    "Rule",
    "RuleObservation",
    "Rules",
    "RunOptions",
    "TargetEnv",
    "TargetOptions",
    "compare",
    "infer",
    "last_unfinished",
    "learn",
    "load",
    "make",
    "scenes",
]

register()
