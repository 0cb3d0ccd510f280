import json
import os
import subprocess
from pathlib import Path

import gymnasium as gym
import pytest

import serpentry_gym  # noqa: F401

CLI = str(Path(__file__).parents[2] / "dist/lib/cli.js")
os.environ["SERPENTRY"] = CLI


@pytest.fixture
def make():
    """Makes environments, or with `num_envs` vectors, that are closed after the test."""
    made = []

    def make(**options):
        made.append((gym.make_vec if "num_envs" in options else gym.make)("Serpentry-v0", **options))
        return made[-1]

    yield make
    for env in made:
        env.close()


@pytest.fixture
def serpentry():
    def serpentry(*words):
        output = subprocess.run(
            ["node", CLI, *map(str, words)], check=True, capture_output=True, text=True
        ).stdout
        return json.loads(output) if "--json" in words else output

    return serpentry
