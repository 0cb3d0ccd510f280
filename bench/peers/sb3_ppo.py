"""Stable-Baselines3's PPO on serpentry_gym, with our network, batch and epochs. Prints samples a second."""

import sys
import time
from collections.abc import Sequence

import gymnasium
import torch
from serpentry_gym.sb3 import make_vec_env
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

GAMES: int = 256
ROLLOUT: int = 32
MINIBATCHES: int = 4


class Trunk(BaseFeaturesExtractor):
    """Hidden layers that the policy and the value share, as ours do. `net_arch` would make two of each."""

    def __init__(self, observation_space: gymnasium.spaces.Box, hidden: Sequence[int]) -> None:
        super().__init__(observation_space, hidden[-1])
        sizes = [observation_space.shape[0], *hidden]
        pairs = zip(sizes, sizes[1:], strict=False)
        self.layers = nn.Sequential(*(part for pair in pairs for part in (nn.Linear(*pair), nn.ReLU())))

    def forward(self, observations: Tensor) -> Tensor:
        result: Tensor = self.layers(observations)
        return result


def samples_a_second(updates: int) -> float:
    games = make_vec_env(GAMES, senses="sight", size="10x10")
    network = {
        "net_arch": [],
        "features_extractor_class": Trunk,
        "features_extractor_kwargs": {"hidden": [64, 32]},
    }
    batch = GAMES * ROLLOUT
    model = PPO(
        "MlpPolicy",
        games,
        learning_rate=0.005,
        n_steps=ROLLOUT,
        batch_size=batch // MINIBATCHES,
        n_epochs=1,
        gamma=0.997,
        ent_coef=0.01,
        policy_kwargs=network,
        device="cpu",
    )
    model.learn(3 * batch)
    started = time.perf_counter()
    model.learn(updates * batch, reset_num_timesteps=False)
    seconds = time.perf_counter() - started
    games.close()
    return updates * batch / seconds


torch.set_num_threads(int(sys.argv[2]))
print(samples_a_second(int(sys.argv[1])))
