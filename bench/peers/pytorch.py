"""The same DQN update in PyTorch, on one thread. Prints updates a second."""

import sys
import time

import torch
from torch import Tensor, nn

BATCH: int = 64
MEMORY: int = 50_000


def network() -> nn.Module:
    return nn.Sequential(nn.Linear(11, 24), nn.ReLU(), nn.Linear(24, 24), nn.ReLU(), nn.Linear(24, 3))


def updates_a_second(seconds: float) -> float:
    online, target = network(), network()
    optimiser = torch.optim.Adam(online.parameters(), lr=0.001, fused=True)
    states, following = (torch.rand(2, MEMORY, 11) < 0.3).float()
    actions: Tensor = torch.randint(3, (MEMORY, 1))
    rewards: Tensor = torch.randn(MEMORY)

    def update() -> None:
        rows = torch.randint(MEMORY, (BATCH,))
        with torch.no_grad():
            wanted = rewards[rows] + 0.9 * target(following[rows]).amax(1)
        loss = nn.functional.mse_loss(online(states[rows]).gather(1, actions[rows]).squeeze(1), wanted)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()

    for _ in range(300):
        update()
    count, started = 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        update()
        count += 1
    return count / (time.perf_counter() - started)


torch.set_num_threads(1)
print(updates_a_second(float(sys.argv[1])))
