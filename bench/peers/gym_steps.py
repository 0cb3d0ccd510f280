"""Steps a second that Python gets from serpentry_gym, with random actions. Prints them as JSON."""

import json
import sys
import time

import gymnasium as gym
import numpy as np

import serpentry_gym  # noqa: F401


def steps_a_second(games: int, senses: str, seconds: float) -> float:
    envs = gym.make_vec("Serpentry-v0", num_envs=games, senses=senses)
    actions = np.random.default_rng(1).integers(0, 3, (1000, games))
    envs.reset(seed=1)
    # The first pass warms the compiler up.
    for _ in range(2):
        steps, started = 0, time.perf_counter()
        while time.perf_counter() - started < seconds:
            envs.step(actions[steps % len(actions)])
            steps += 1
        rate = steps * games / (time.perf_counter() - started)
    envs.close()
    return rate


print(json.dumps(steps_a_second(int(sys.argv[1]), sys.argv[2], 1.5)))
