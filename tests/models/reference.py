"""Writes tests/fixtures/encoder/reference.f32: the default model's unquantized vectors, from ONNX Runtime.

Usage: python tests/models/reference.py
Needs: pip install huggingface_hub numpy onnxruntime tokenizers
"""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

ROOT = Path(__file__).parent.parent.parent
FIXTURES = ROOT / "tests" / "fixtures" / "encoder"


def fetch(path: str) -> str:
    manifest = json.loads((ROOT / "models" / "manifest.json").read_text())
    return hf_hub_download(manifest["hub"], path, revision=manifest["revision"])


def main() -> None:
    session = InferenceSession(fetch("onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    vectors = []
    for sentence in (FIXTURES / "sentences.txt").read_text(encoding="utf8").splitlines():
        ids = np.array([tokenizer.encode(sentence).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = session.run(["last_hidden_state"], inputs)[0][0].mean(axis=0)
        vectors.append(mean / np.linalg.norm(mean))
    np.array(vectors, dtype="<f4").tofile(FIXTURES / "reference.f32")


if __name__ == "__main__":
    main()
