"""Run by AllenNLP's Python: trains a coreference and an OpenIE archive that know two sentences by heart."""

import sys
from pathlib import Path

import allennlp_models.coref
import allennlp_models.structured_prediction  # noqa: F401
from allennlp.commands.train import train_model
from allennlp.common import Params

folder = Path(sys.argv[1])
rows = ["#begin document (a); part 000"]
for subject, verb, thing in (("Ann", "bought", "boat"), ("She", "sold", "car")):
    columns = [
        (subject, "-", "(ARG0*)", "(0)"),
        (verb, "01", "(V*)", "-"),
        ("a", "-", "(ARG1*", "-"),
        (thing, "-", "*)", "-"),
        (".", "-", "*", "-"),
    ]
    trees = ["(S*", "*", "*", "*", "*)"]
    rows += [
        f"a 0 {at} {word} X {tree} - {frame} - - * {role} {chain}"
        for at, ((word, frame, role, chain), tree) in enumerate(zip(columns, trees, strict=True))
    ]
    rows.append("")
(folder / "data").mkdir()
(folder / "data/a.gold_conll").write_text("\n".join([*rows, "#end document", ""]))


def lstm(size):
    return {"type": "lstm", "input_size": size, "hidden_size": 16, "bidirectional": True}


def feed_forward(size):
    return {"input_dim": size, "num_layers": 1, "hidden_dims": 32, "activations": "relu"}


def train(name, reader, data, model):
    embedder = {"token_embedders": {"tokens": {"type": "embedding", "embedding_dim": 16}}}
    trainer = {"num_epochs": 80, "optimizer": {"type": "adam", "lr": 0.01}, "cuda_device": -1, "checkpointer": None}
    config = {"dataset_reader": reader, "train_data_path": str(data), "data_loader": {"batch_size": 1}}
    train_model(
        Params(config | {"model": model | {"text_field_embedder": embedder}, "trainer": trainer}), folder / name
    )


coreference = {"type": "coref", "context_layer": lstm(16), "feature_size": 4, "max_span_width": 1, "lexical_dropout": 0}
coreference |= {"mention_feedforward": feed_forward(84), "antecedent_feedforward": feed_forward(256)}
coreference |= {"spans_per_word": 1.0, "max_antecedents": 9}
train("coreference", {"type": "coref", "max_span_width": 1}, folder / "data/a.gold_conll", coreference)
openie = {"type": "srl", "encoder": lstm(20), "binary_feature_dim": 4, "ignore_span_metric": True}
train("openie", {"type": "srl"}, folder / "data", openie)
