"""Stable-Baselines3's PPO on serpentry_gym, with Serpentry's network, batch and epochs. Prints samples a second."""

import sys
import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn
from torch import Tensor, nn

import serpentry_gym

GAMES: int = 256
ROLLOUT: int = 32
MINIBATCHES: int = 4


class Batched(VecEnv):
    """All games in one call. A DummyVecEnv of single games would be many times slower."""

    def __init__(self) -> None:
        self.games = serpentry_gym.SerpentryVectorEnv(GAMES, autoreset_mode="SameStep", senses="sight", size="10x10")
        super().__init__(GAMES, self.games.single_observation_space, self.games.single_action_space)

    def reset(self) -> VecEnvObs:
        return self.games.reset(seed=2**31)[0]

    def step_async(self, actions: np.ndarray[Any, Any]) -> None:
        self.actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, _ = self.games.step(self.actions)
        return observations, rewards, terminated | truncated, [{}] * GAMES

    def close(self) -> None:
        self.games.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.games, attr_name)] * GAMES

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise NotImplementedError

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        raise NotImplementedError

    def env_is_wrapped(self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None) -> list[bool]:
        return [False] * GAMES


class Trunk(BaseFeaturesExtractor):
    """Hidden layers that the policy and the value share, as Serpentry's do. `net_arch` would make two of each."""

    def __init__(self, observation_space: gymnasium.spaces.Box, hidden: Sequence[int]) -> None:
        super().__init__(observation_space, hidden[-1])
        sizes = [observation_space.shape[0], *hidden]
        pairs = zip(sizes, sizes[1:], strict=False)
        self.layers = nn.Sequential(*(part for pair in pairs for part in (nn.Linear(*pair), nn.ReLU())))

    def forward(self, observations: Tensor) -> Tensor:
        result: Tensor = self.layers(observations)
        return result


def samples_a_second(updates: int) -> float:
    games = Batched()
    network = {"net_arch": [], "features_extractor_class": Trunk, "features_extractor_kwargs": {"hidden": [64, 32]}}
    batch = GAMES * ROLLOUT
    model = PPO("MlpPolicy", games, learning_rate=0.005, n_steps=ROLLOUT, batch_size=batch // MINIBATCHES, n_epochs=1, gamma=0.997, ent_coef=0.01, policy_kwargs=network, device="cpu")
    model.learn(3 * batch)
    started = time.perf_counter()
    model.learn(updates * batch, reset_num_timesteps=False)
    seconds = time.perf_counter() - started
    games.close()
    return updates * batch / seconds


torch.set_num_threads(int(sys.argv[2]))
print(samples_a_second(int(sys.argv[1])))
