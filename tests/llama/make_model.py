"""Downloads a tiny chat model and writes it as GGUF, for llama.cpp: make_model.py OUT.gguf.

llama.cpp's own converter needs PyTorch, which is many times the size of the model.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

Weights = NDArray[np.float32]


def fetch(name: str) -> Path:
    return Path(hf_hub_download(MODEL, name))


def fetch_json(name: str) -> Any:
    return json.loads(fetch(name).read_bytes())


def read_safetensors(path: Path) -> Iterator[tuple[str, Weights]]:
    """NumPy has no bfloat16, so each number is widened to the float32 whose upper half it is."""
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    index = json.loads(data[8:start])
    index.pop("__metadata__", None)
    for name, entry in index.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, not BF16")
        begin, end = entry["data_offsets"]
        halves = np.frombuffer(data[start + begin : start + end], "<u2")
        yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleave(weights: Weights, heads: int) -> Weights:
    """Transformers rotates the two halves of a head; llama.cpp rotates neighbouring pairs."""
    halves = weights.reshape(heads, 2, -1, weights.shape[1])
    return halves.swapaxes(1, 2).reshape(weights.shape)


def add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_name(MODEL)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, config: Any) -> None:
    tokenizer = fetch_json("tokenizer.json")
    vocabulary: dict[str, int] = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(fetch_json("tokenizer_config.json")["chat_template"])


def add_weights(writer: gguf.GGUFWriter, config: Any) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in read_safetensors(fetch("model.safetensors")):
        new_name = names.get_name(name, try_suffixes=[".weight"])
        if new_name is None:
            raise ValueError(f"llama.cpp has no place for {name}")
        if "q_proj" in name:
            weights = interleave(weights, config["num_attention_heads"])
        elif "k_proj" in name:
            weights = interleave(weights, config["num_key_value_heads"])
        # Not quantised: a build of llama.cpp for any x86 processor is quicker with float32.
        writer.add_tensor(new_name, weights)


def main(out: Path) -> None:
    config = fetch_json("config.json")
    # Under another name until whole, so that an interrupted run leaves no broken model.
    partial = out.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, config)
    add_weights(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(out)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
