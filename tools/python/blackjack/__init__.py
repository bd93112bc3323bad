"""A blackjack engine whose every round can be proved and replayed.

Amounts are in chips, and values are the expected net per chip staked.
"""
from . import _registry
from ._native import VERSION as __version__
from .analysis import Odds, chart, odds, round_value
from .conformance import Answer, Case, Conformance, Skip, conform
from .errors import Damage, Error, Refused
from .frames import Tables, read
from .game import Game, Hand, View
from .planning import plan
from .policies import (ACTIONS, Evaluation, Observation, Regret, evaluate,
                       policy, regrets, states)
from .rules import PRESETS, Rules
from .simulation import simulate, sweep
from .strategies import Chart, Plan
from .totals import Simulation
from .verification import Fault, Verification, verify

__all__ = [
    "ACTIONS", "PRESETS", "Answer", "Case", "Chart", "Conformance", "Damage",
    "Error", "Evaluation", "Fault", "Game", "Hand", "Observation", "Odds",
    "Plan", "Refused", "Regret", "Rules", "Simulation", "Skip", "Tables",
    "Verification", "View", "__version__", "chart", "conform", "evaluate",
    "odds", "plan", "policy", "read", "regrets", "round_value", "simulate",
    "states", "sweep", "verify",
]

_registry.register()
