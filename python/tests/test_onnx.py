import json
from pathlib import Path

import numpy as np
import onnxruntime

MODEL = Path(__file__).parents[2] / "test/fixtures/model-2.json"
ACTIVATIONS = {"relu": lambda sums: np.maximum(sums, 0), "tanh": np.tanh, "linear": lambda sums: sums}


def test_onnx_runtime_runs_an_export_on_a_batch(make, serpentry, tmp_path):
    serpentry("export", MODEL, "--to", "onnx", "--out", tmp_path / "model.onnx")
    senses, _ = make(num_envs=20).reset(seed=1)
    [values] = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(["values"], {"senses": senses})
    for layer in json.loads(MODEL.read_text())["layers"]:
        senses = ACTIVATIONS[layer["activation"]](senses @ np.transpose(layer["weights"]) + layer["bias"])
    np.testing.assert_allclose(values, senses, atol=1e-4)
