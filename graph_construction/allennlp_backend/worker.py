"""Runs in AllenNLP's environment, and so imports nothing of this project. A text per line in, annotations out."""

import json
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any

_TENSOR_PARTS = (("collections", "OrderedDict"), ("torch._utils", "_rebuild_tensor_v2"))
_IN_PREDICATE = ("V", "ARGM-NEG", "ARGM-MOD")


class _TensorsOnly(pickle.Unpickler):
    """This torch predates `weights_only`, and an archive's weights must not run code."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _TENSOR_PARTS or (module == "torch" and name.endswith("Storage") and "." not in name):
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"the archive holds the Python object {module}.{name}, which is never run")


def triples_of(text: str, offsets: Sequence[tuple[int, int]], tags: Sequence[str]) -> Iterator[dict[str, Any]]:
    """From one verb's BIO tags: its first argument is the subject, and each other argument an object."""
    runs: list[list[Any]] = []
    for (start, end), tag, previous in zip(offsets, tags, ["O", *tags], strict=False):
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            runs[-1][2] = end
        elif tag != "O":
            runs.append([tag[2:], start, end])
    verb = [(start, end) for role, start, end in runs if role in _IN_PREDICATE]
    arguments = [
        {"text": text[start:end], "start": start, "end": end} for role, start, end in runs if role not in _IN_PREDICATE
    ]
    roles = [role for role, _, _ in runs if role not in _IN_PREDICATE]
    if verb and arguments:
        subject = arguments.pop(roles.index(min(roles)))
        predicate = {"text": " ".join(text[start:end] for start, end in verb), "start": verb[0][0], "end": verb[-1][1]}
        yield from ({"subject": subject, "predicate": predicate, "object": argument} for argument in arguments)


def annotate(text: str, coreference: Any, openie: Any) -> dict[str, Any]:
    parsed = coreference._spacy(text)
    words = [token for token in parsed if not token.is_space]
    # The predictor crashes on fewer than two words.
    clusters = coreference.predict_tokenized([word.text for word in words])["clusters"] if len(words) > 1 else []
    chains = [[[words[first].idx, words[last].idx + len(words[last])] for first, last in each] for each in clusters]
    triples: list[dict[str, Any]] = []
    for sentence in parsed.sents:
        if len(sentence.text.split()) > 1:
            result = openie.predict_json({"sentence": " ".join(sentence.text.split())})
            offsets = list(_offsets(text, sentence.start_char, result["words"]))
            triples += (triple for verb in result["verbs"] for triple in triples_of(text, offsets, verb["tags"]))
    return {"triples": triples, "chains": chains}


def _offsets(text: str, end: int, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        yield start, end


def main() -> None:
    # Whatever a library prints must not mix with the answers.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    import allennlp_models.coref
    import allennlp_models.structured_prediction  # noqa: F401
    import torch
    from allennlp.predictors import Predictor

    safe = SimpleNamespace(__name__="pickle", Unpickler=_TensorsOnly, load=lambda file, **_: _TensorsOnly(file).load())
    torch.load = partial(torch.load, pickle_module=safe)
    load = partial(Predictor.from_path, cuda_device=0 if torch.cuda.is_available() else -1, import_plugins=False)
    predictors = load(sys.argv[1], "coreference_resolution"), load(sys.argv[2], "open_information_extraction")
    for line in sys.stdin:
        try:
            answer = annotate(json.loads(line), *predictors)
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
