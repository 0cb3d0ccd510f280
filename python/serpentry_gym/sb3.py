"""For Stable-Baselines3, which has a vector interface of its own."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from ._options import StrPath, check
from .vector import SerpentryVectorEnv

__all__ = ["SerpentryVecEnv", "make_vec_env", "save_onnx"]


def make_vec_env(num_envs: int = 1, **options: Any) -> VecEnv:
    """A batch of games, with the monitor that logs their rewards and lengths."""
    return VecMonitor(SerpentryVecEnv(num_envs, **options), info_keywords=("score", "won"))


def save_onnx(model: BaseAlgorithm, path: StrPath) -> None:
    """Writes a model's likeliest action as one ONNX file, for `serpentry import`."""
    example = torch.zeros(1, *(model.observation_space.shape or ()), device=model.device)
    was_training = model.policy.training
    # The newer exporter cannot trace the checks in PyTorch's distributions.
    torch.onnx.export(
        _BestAction(model.policy).eval(), (example,), str(path), input_names=["senses"], dynamo=False
    )
    model.policy.train(was_training)


class _BestAction(torch.nn.Module):
    def __init__(self, policy: BasePolicy) -> None:
        super().__init__()
        self.policy = policy

    def forward(self, senses: torch.Tensor) -> Any:
        return self.policy(senses, deterministic=True)


class SerpentryVecEnv(VecEnv):
    """A `SerpentryVectorEnv`, which is `games`, behind that interface."""

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        self.games = SerpentryVectorEnv(num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        self._actions: NDArray[Any] = np.zeros(num_envs, np.int64)
        super().__init__(num_envs, self.games.single_observation_space, self.games.single_action_space)
        self.metadata = self.games.metadata

    def reset(self) -> VecEnvObs:
        check(not any(self._options), "options", "empty", self._options[0])
        observations, _ = self.games.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, infos = self.games.step(self._actions)
        ended = terminated | truncated
        by_game: list[dict[str, Any]] = [{"score": score} for score in infos["score"].tolist()]
        for index in np.flatnonzero(ended).tolist():
            by_game[index] = {
                **{key: infos["final_info"][key][index].item() for key in ("score", "won", "seed")},
                "terminal_observation": infos["final_obs"][index],
                "TimeLimit.truncated": bool(truncated[index]),
            }
        return observations, rewards.astype(np.float32), ended, by_game

    def close(self) -> None:
        self.games.close()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        frames = self.games.render() if self.render_mode == "rgb_array" else None
        return frames or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        check(indices is None, "indices", "None, since the games share their attributes", indices)
        setattr(self.games, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        raise NotImplementedError(f"The games are one environment; call env.games.{method_name}() instead.")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
