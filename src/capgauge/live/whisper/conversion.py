"""Whisper's published safetensors weights to CTranslate2's format, with no torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from capgauge.errors import InputError

Weights = dict[str, NDArray[Any]]

DESCRIPTIONS = ("config.json", "generation_config.json", "tokenizer.json")
"""The files needed beside the weights."""
WEIGHTS = ("model.safetensors", "model-*-of-*.safetensors")

SECONDS_PER_TIMESTAMP = 0.02


def weight_files(folder: Path) -> list[Path]:
    return sorted(file for pattern in WEIGHTS for file in folder.glob(pattern))


def convert(source: Path, target: Path) -> None:
    """Write the model in `source` into the empty folder `target`, in 8 bits."""
    try:
        spec = _spec(source)
    except (OSError, KeyError, ValueError, TypeError, SafetensorError) as error:
        raise InputError(f"{source}: not a whole Whisper model ({error}).") from error
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    # faster-whisper reads the number of mel bands from here, so it can load the result too.
    bands = json.dumps({"feature_size": _json(source / "config.json")["num_mel_bins"]})
    (target / "preprocessor_config.json").write_text(bands, encoding="utf-8")


def _json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _spec(source: Path) -> WhisperSpec:
    config = _json(source / "config.json")
    generation = _json(source / "generation_config.json")
    weights: Weights = {}
    for file in weight_files(source):
        weights |= {name.removeprefix("model."): value for name, value in load_file(file).items()}

    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_stack(spec.encoder, weights, "encoder")
    _fill_stack(spec.decoder, weights, "decoder")
    _fill(spec.encoder.conv1, weights, "encoder.conv1")
    _fill(spec.encoder.conv2, weights, "encoder.conv2")
    embeddings = weights["decoder.embed_tokens.weight"]
    spec.decoder.embeddings.weight = embeddings
    spec.decoder.projection.weight = weights.get("proj_out.weight", embeddings)

    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", config["vocab_size"]))
    spec.config.suppress_ids = generation.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = generation.get("begin_suppress_tokens") or []
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    return spec


def _vocabulary(path: Path, size: int) -> list[str]:
    ids = Tokenizer.from_str(path.read_text(encoding="utf-8")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)[:size]
    # Older tokenizers leave out the timestamps, which come last.
    return tokens + [f"<|{n * SECONDS_PER_TIMESTAMP:.2f}|>" for n in range(size - len(tokens))]


def _fill_stack(stack: Any, weights: Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for index, layer in enumerate(stack.layer):
        at = f"{name}.layers.{index}"
        _fill_attention(layer.self_attention, weights, f"{at}.self_attn", ("qkv", "o"))
        if name == "decoder":
            _fill_attention(layer.attention, weights, f"{at}.encoder_attn", ("q", "kv", "o"))
        _fill(layer.ffn.linear_0, weights, f"{at}.fc1")
        _fill(layer.ffn.linear_1, weights, f"{at}.fc2")
        _fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")


def _fill_attention(attention: Any, weights: Weights, at: str, groups: tuple[str, ...]) -> None:
    """CTranslate2 fuses the projections that share an input; `groups` says which."""
    names = {"q": "q_proj", "k": "k_proj", "v": "v_proj", "o": "out_proj"}
    for linear, group in zip(attention.linear, groups, strict=True):
        _fill(linear, weights, *(f"{at}.{names[letter]}" for letter in group))
    _fill_norm(attention.layer_norm, weights, f"{at}_layer_norm")


def _fill(layer: Any, weights: Weights, *names: str) -> None:
    # Taking each matrix out as it is copied keeps one copy of a large model in memory.
    matrices = [weights.pop(f"{name}.weight") for name in names]
    layer.weight = np.concatenate(matrices)
    layer.bias = np.concatenate(
        [
            weights.get(f"{name}.bias", np.zeros(len(matrix), matrix.dtype))
            for name, matrix in zip(names, matrices, strict=True)
        ]
    )


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
