# ruff: noqa: E402
"""Turns a network's weights into an ordinary bot, which sees and acts just as the agent did in training."""

from .._native import require

require("env", "numpy", "gymnasium", "pettingzoo")

from ._policy import Policy

__all__ = ["Policy"]
