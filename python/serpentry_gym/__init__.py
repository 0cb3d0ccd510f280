"""Serpentry's Snake engine as a Gymnasium environment. Importing this registers `Serpentry-v0`."""

import gymnasium

from ._process import EngineError
from .env import SerpentryEnv
from .vector import SerpentryVectorEnv

__all__ = ["EngineError", "SerpentryEnv", "SerpentryVectorEnv"]

gymnasium.register(
    "Serpentry-v0",
    entry_point="serpentry_gym.env:SerpentryEnv",
    vector_entry_point="serpentry_gym.vector:SerpentryVectorEnv",
)
