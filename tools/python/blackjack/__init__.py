"""A blackjack engine whose every round can be proved and replayed.

Amounts are in chips, and values are the expected net per chip staked. The
names in `__all__` are public, and the modules that hold them are not.
"""
from . import _registry
from ._native import VERSION as __version__
from .analysis import Odds, chart, odds, round_value
from .conformance import (Answer, Case, Conformance, FailureGroup, Skip,
                          conform)
from .errors import Damage, Error, Refused
from .frames import Tables, read
from .game import Game, Hand, View
from .planning import plan
from .policies import (ACTIONS, Evaluation, Observation, Regret, evaluate,
                       policy, regrets, states)
from .rules import PRESETS, Rules
from .simulation import simulate, sweep
from .strategies import Chart, Index, Plan
from .totals import AtCount, Simulation
from .verification import Fault, Verification, VerifiedGame, verify

__all__ = [
    "ACTIONS", "PRESETS", "Answer", "AtCount", "Case", "Chart", "Conformance",
    "Damage", "Error", "Evaluation", "FailureGroup", "Fault", "Game", "Hand",
    "Index", "Observation", "Odds", "Plan", "Refused", "Regret", "Rules",
    "Simulation", "Skip", "Tables", "Verification", "VerifiedGame", "View",
    "__version__", "chart", "conform", "evaluate", "odds", "plan", "policy",
    "read", "regrets", "round_value", "simulate", "states", "sweep", "verify",
]

_registry.register()
