# ruff: noqa: E402
"""Training environments on the engine that ranks bots. They need no server.

Importing this registers "gunheat/Battle-v0" with Gymnasium, for `make` and `make_vec`.
"""

from .._native import EngineError, binary, require

require("env", "numpy", "gymnasium", "pettingzoo")

import gymnasium

from ._parallel import ParallelBattleEnv
from ._settings import AGENT, DEFAULT_REWARD, Interface, OneOf, Options
from ._single import BattleEnv
from ._vector import VectorBattleEnv

__all__ = [
    "AGENT",
    "DEFAULT_REWARD",
    "BattleEnv",
    "EngineError",
    "Interface",
    "OneOf",
    "Options",
    "ParallelBattleEnv",
    "VectorBattleEnv",
    "binary",
]

gymnasium.register(
    "gunheat/Battle-v0", entry_point="gunheat.env:BattleEnv", vector_entry_point="gunheat.env:VectorBattleEnv"
)
