"""Exports a sentence-transformers model to a folder that Glosa loads, with PyTorch's vectors to test against.

Usage: python tests/models/export.py HUB_NAME FOLDER
Needs: pip install torch "transformers<5" onnx onnxruntime
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoTokenizer

SETTINGS = ["config.json", "config_sentence_transformers.json", "sentence_bert_config.json", "1_Pooling/config.json"]
SENTENCES = Path(__file__).parent.parent / "fixtures" / "encoder" / "sentences.txt"


class TokenStates(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def export(name: str, folder: Path) -> None:
    snapshot_download(name, local_dir=folder, allow_patterns=[*SETTINGS, "tokenizer.json"])
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = TokenStates(AutoModel.from_pretrained(name)).eval()
    inputs = ["input_ids", "attention_mask"]
    sample = tokenizer(["One sentence.", "A second one, which is longer."], padding=True, return_tensors="pt")
    full = folder / "onnx" / "model.onnx"
    full.parent.mkdir(exist_ok=True)
    torch.onnx.export(
        model,
        tuple(sample[key] for key in inputs),
        full,
        input_names=inputs,
        output_names=["last_hidden_state"],
        dynamic_axes={key: {0: "batch", 1: "sequence"} for key in [*inputs, "last_hidden_state"]},
        opset_version=17,
        dynamo=False,
    )
    quantized = full.with_name("model_quantized.onnx")
    quantize_dynamic(full, quantized, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)

    first_token = json.loads((folder / "1_Pooling" / "config.json").read_text())["pooling_mode_cls_token"]
    vectors = []
    for sentence in SENTENCES.read_text(encoding="utf8").splitlines():
        tokens = tokenizer(sentence, return_tensors="pt")
        with torch.no_grad():
            states = model(*(tokens[key] for key in inputs))[0]
        vectors.append(torch.nn.functional.normalize(states[0] if first_token else states.mean(0), dim=0).tolist())
    (folder / "reference.json").write_text(json.dumps(vectors))


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]))
