"""Models and corpora in the layouts that their publishers use."""

import io
import json
import shutil
import sys
import tarfile
from argparse import Namespace
from collections import OrderedDict
from types import ModuleType
from unittest.mock import patch

import torch
from huggingface_hub import hf_hub_download
from support import TINY_SHAPE
from transformers import LEDConfig, LEDForConditionalGeneration


def write_fairseq_bart(model, folder, arch="bart_large"):
    """A transformers BART as bart.large.tar.gz or bart.base.tar.gz unpacks: float16, in torch's format of 2019.

    bart.large fuses each attention's projections. bart.base does not, and pads its dictionary to 51,200 entries.
    """
    config, is_large = model.config, arch == "bart_large"
    weights = OrderedDict((name, tensor.half()) for name, tensor in model.model.state_dict().items())
    words = weights.pop("shared.weight")[:50264]
    unused = torch.ones(1 if is_large else 937, config.d_model).half()
    embeddings = torch.cat([words, unused])
    for side in ("encoder", "decoder"):
        weights |= {f"{side}.embed_tokens.weight": embeddings, f"{side}.version": torch.tensor([3.0]).half()}
    if is_large:
        for name in [name for name in weights if ".q_proj." in name]:
            parts = [weights.pop(name.replace("q_proj", f"{letter}_proj")) for letter in "qkv"]
            weights[name.replace("q_proj.", "in_proj_")] = torch.cat(parts)
    else:
        weights["decoder.output_projection.weight"] = embeddings
    args = Namespace(arch=arch, task="denoising", activation_fn="gelu", share_all_embeddings=True, fp16=True)
    for side in ("encoder", "decoder"):
        sizes = {"embed_dim": config.d_model, "ffn_embed_dim": config.encoder_ffn_dim, "layers": config.encoder_layers}
        sizes |= {"attention_heads": config.encoder_attention_heads}
        vars(args).update({f"{side}_{name}": size for name, size in sizes.items()})

    meters = ModuleType("fairseq.meters")
    for name in ("AverageMeter", "TimeMeter", "StopwatchMeter"):
        setattr(meters, name, type(name, (), {"__module__": meters.__name__}))
    loss = meters.AverageMeter()
    vars(loss).update(val=1.5, sum=3.0, count=2)
    state = {
        "args": args,
        "model": weights,
        "optimizer_history": [{"criterion_name": "CrossEntropyCriterion", "optimizer_name": "FP16Optimizer"}],
        "extra_state": {"train_meters": OrderedDict(train_loss=loss, wps=meters.TimeMeter()), "val_loss": None},
    }
    folder.mkdir()
    with patch.dict(sys.modules, {"fairseq": ModuleType("fairseq"), "fairseq.meters": meters}):
        torch.save(state, folder / "model.pt", _use_new_zipfile_serialization=False)
    entries = [*map(str, range(50257)), *(f"madeupword{number:04}" for number in range(3 if is_large else 939))]
    (folder / "dict.txt").write_text("".join(f"{entry} 0\n" for entry in entries))
    (folder / "NOTE").write_text("")
    return folder


def write_primera(folder, **settings):
    """An LED with one added token, pickled weights, and the tokenizer's files from before tokenizer.json."""
    torch.manual_seed(0)
    shape = TINY_SHAPE | {"vocab_size": 50266, "max_encoder_position_embeddings": 4096}
    model = LEDForConditionalGeneration(LEDConfig(**shape, attention_window=[32, 32], init_std=0.3))
    folder.mkdir()
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    for name in ("vocab.json", "merges.txt"):
        shutil.copyfile(hf_hub_download("facebook/bart-base", name), folder / name)
    for name, content in (
        ("config.json", model.config.to_diff_dict() | {"architectures": ["LEDForConditionalGeneration"]} | settings),
        ("added_tokens.json", {"<doc-sep>": 50265}),
        ("special_tokens_map.json", {"additional_special_tokens": ["<doc-sep>"]}),
        ("tokenizer_config.json", {"tokenizer_class": "LEDTokenizer", "model_max_length": 4096}),
    ):
        (folder / name).write_text(json.dumps(content))
    return folder


def write_multi_news(line_corpus, folder, counts=None):
    """As the hub's repository has it: a separator after each document, and a dash before each summary."""
    (folder / "data").mkdir(parents=True)
    (folder / "README.md").write_text("# Multi-News\n")
    (folder / "multi_news.py").write_text("")
    for split in ("train", "val", "test"):
        count = (counts or {}).get(split)
        sources = (line_corpus / f"{split}.source").read_bytes().split(b"\n")[:-1][:count]
        targets = (line_corpus / f"{split}.target").read_bytes().split(b"\n")[:-1][:count]
        dash = "– ".encode()
        (folder / f"data/{split}.src.cleaned").write_bytes(b"".join(line + b" |||||\n" for line in sources))
        (folder / f"data/{split}.tgt").write_bytes(b"".join(dash + line.removeprefix(dash) + b"\n" for line in targets))
    return folder


def write_film(folder, title, script, plot, packed=False):
    """One film of ScriptBase, as FILM.tar.gz or as that unpacks."""
    files = {"script.txt": script, "processed/wikiplot.txt": plot}
    files |= {"wiki.html": "<html>Wikipedia</html>", "processed/summaries/sum_0.txt": "A blurb."}
    files = {name: text.encode() for name, text in files.items() if text is not None}
    folder.mkdir(parents=True, exist_ok=True)
    if packed:
        with tarfile.open(folder / f"{title}.tar.gz", "w:gz") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(f"{title}/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return
    for name, content in files.items():
        (folder / title / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / title / name).write_bytes(content)
