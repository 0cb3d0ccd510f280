import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from serpentry_gym import EngineError, SerpentryEnv, _process


def test_a_child_that_dies_is_an_error_and_reset_starts_another(make):
    env = make().unwrapped
    first, _ = env.reset(seed=1)
    os.kill(env._games.engine.processes[0].pid, signal.SIGKILL)
    with pytest.raises(EngineError, match="was ended by signal 9"):
        env.step(0)
    assert (env.reset(seed=1)[0] == first).all()


def test_an_interrupted_answer_is_never_taken_for_the_next(make, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    env = make().unwrapped
    first, _ = env.reset(seed=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_process.Process, "read", interrupt)
        env.step(1)
    with pytest.raises(EngineError, match="reset"):
        env.step(0)
    assert (env.reset(seed=1)[0] == first).all()


def test_an_opponent_that_hangs_forfeits(make, tmp_path):
    bot = tmp_path / "bot.mjs"
    bot.write_text("export default () => ({ turn() { for (;;); } });")
    env = make(ruleset="arena", opponents=bot, move_timeout=0.3)
    env.reset()
    _, reward, terminated, _, info = env.step(0)
    assert (reward > 0, terminated, info["won"]) == (True, True, True)


def test_the_child_dies_with_its_parent():
    code = "import os, serpentry_gym; env = serpentry_gym.SerpentryEnv(); os.kill(os.getpid(), 9)"
    # The child shares this standard error, so reading that to its end waits for the child too.
    parent = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[1], capture_output=True, timeout=30
    )
    assert (parent.returncode, parent.stderr) == (-9, b"")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "no serpentry command on PATH.*npm install"),
        ("/no/such/cli.js", "SERPENTRY is '/no/such/cli.js', but there is no program"),
        (f"{sys.executable} -c 'exit(3)'", "ended with status 3"),
        (f"{sys.executable} -c 'print(123456)'", "does not answer as serpentry does"),
        (f"{sys.executable} -c 'input()'", "ended"),
    ],
)
def test_a_missing_or_wrong_command_is_explained(monkeypatch, command, message):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("SERPENTRY", command)
    monkeypatch.setattr(_process, "_command_beside_source", lambda: "")
    monkeypatch.setattr(_process, "START_SECONDS", 0.1 if "input" in command else 30)
    with pytest.raises(EngineError, match=message):
        SerpentryEnv()


def test_so_is_one_that_has_ended_before_it_is_asked(monkeypatch):
    class Finished(subprocess.Popen):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            self.wait()

    monkeypatch.setattr(subprocess, "Popen", Finished)
    monkeypatch.setenv("SERPENTRY", f"{sys.executable} -c 'print(123456)'")
    with pytest.raises(EngineError, match="does not answer as serpentry does"):
        SerpentryEnv()
