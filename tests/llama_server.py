"""llama.cpp's server on the loopback address. conda-forge's build has no converter, so its library writes the model."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest
from safetensors.torch import load_file
from support import BIN, CHAT_MODEL

from bartgraphsumm.runtime.hub import model_file


@contextmanager
def llama_server(folder, port, context):
    """Gives its address. Its slots share the context, as with the command that the docs show."""
    program = shutil.which("llama-server") or shutil.which("llama-server", path=BIN.parent / "llama.cpp/bin")
    if not program:
        pytest.skip("llama-server is not installed; scripts/install_test_tools.sh --slow does that with micromamba")
    model, log, url = folder / "chat.gguf", folder / "server.log", f"http://127.0.0.1:{port}"
    write_gguf(model)
    options = ["-m", model, "-c", context, "--host", "127.0.0.1", "--port", port, "--threads", 1]
    with log.open("w") as stream:
        process = subprocess.Popen([program, *map(str, options)], stdout=stream, stderr=stream)
    try:
        while not is_ready(url):
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        yield url
    finally:
        process.kill()
        process.wait()


def is_ready(url):
    # It listens while it loads, and answers 503.
    with suppress(OSError), urlopen(f"{url}/health", timeout=10):
        return True
    return False


def write_gguf(path):
    """The tests' chat model, in 8 bits."""
    gguf = pytest.importorskip("gguf")
    config, tokenizer, chat = (
        json.loads(model_file(CHAT_MODEL, f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for name, tensor in load_file(model_file(CHAT_MODEL, "model.safetensors")).items():
        weights = tensor.float().numpy()
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # transformers rotates the two halves of a head together, and llama.cpp its neighbouring rows.
            weights = weights.reshape(-1, 2, head_size // 2, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim > 1 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
