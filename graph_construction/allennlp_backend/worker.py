"""Runs in AllenNLP's environment, and so imports nothing of this project. A text per line in, annotations out."""

import json
import os
import pickle
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

_TENSOR_PARTS = (("collections", "OrderedDict"), ("torch._utils", "_rebuild_tensor_v2"))
# PropBank's roles. BV and AV are a verb's auxiliaries and particles, and C- continues a broken span.
_IN_PREDICATE = ("V", "C-V", "BV", "AV", "ARGM-NEG", "ARGM-MOD")
_SUBJECT = re.compile(r"ARG[0-9]")
# A relative pronoun ("who") repeats an argument, a discourse marker ("but") links sentences, and LVB is a light verb.
_NO_OBJECT = re.compile(r"R-.*|(C-)?ARGM-(DIS|LVB)")


class _TensorsOnly(pickle.Unpickler):
    """This torch predates `weights_only`, and an archive's weights must not run code."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _TENSOR_PARTS or (module == "torch" and name.endswith("Storage") and "." not in name):
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"the archive holds the Python object {module}.{name}, which is never run")


@dataclass
class _Phrase:
    role: str
    start: int
    end: int


def triples_of(text: str, offsets: Sequence[tuple[int, int]], tags: Sequence[str]) -> Iterator[dict[str, Any]]:
    """From one verb's BIO tags: its lowest numbered argument is the subject, and each other argument an object."""
    phrases = _phrases(offsets, tags)
    verb = [phrase for phrase in phrases if phrase.role in _IN_PREDICATE]
    arguments = [phrase for phrase in phrases if phrase not in verb and not _NO_OBJECT.fullmatch(phrase.role)]
    numbered = [phrase for phrase in arguments if _SUBJECT.fullmatch(phrase.role)]
    if not numbered or not any(phrase.role == "V" for phrase in verb):
        return
    subject = min(numbered, key=lambda phrase: phrase.role)
    predicate = _span(text, verb)
    for argument in arguments:
        if argument is not subject:
            yield {"subject": _span(text, [subject]), "predicate": predicate, "object": _span(text, [argument])}


def _phrases(offsets: Sequence[tuple[int, int]], tags: Sequence[str]) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for (start, end), tag, previous in zip(offsets, tags, ["O", *tags], strict=False):
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            phrases[-1].end = end
        elif tag != "O":
            phrases.append(_Phrase(tag[2:], start, end))
    return phrases


def _span(text: str, phrases: Sequence[_Phrase]) -> dict[str, Any]:
    words = " ".join(text[phrase.start : phrase.end] for phrase in phrases)
    return {"text": words, "start": phrases[0].start, "end": phrases[-1].end}


def tag_sentence(sentence: str, openie: Any) -> tuple[list[str], list[list[str]]]:
    """The sentence's words, and the model's own tags for each of its verbs.

    The predictor's `predict_json` spoils them: it takes any tag with a V in it, such as ARGM-ADV, for the verb, merges
    verbs whose spans then overlap, and keeps only one of two verbs that are spelt alike.
    """
    from allennlp_models.structured_prediction.predictors.openie import sanitize_label

    tokens = openie._tokenizer.tokenize(sentence)
    verbs = [index for index, token in enumerate(tokens) if token.pos_ in ("VERB", "AUX")]
    instances = [openie._json_to_instance({"sentence": tokens, "predicate_index": index}) for index in verbs]
    outputs = [openie._model.forward_on_instance(instance) for instance in instances]
    return [token.text for token in tokens], [list(map(sanitize_label, output["tags"])) for output in outputs]


def annotate(text: str, coreference: Any, openie: Any) -> dict[str, Any]:
    parsed = coreference._spacy(text)
    words = [token for token in parsed if not token.is_space]
    # The predictor crashes on fewer than two words.
    clusters = coreference.predict_tokenized([word.text for word in words])["clusters"] if len(words) > 1 else []
    chains = []
    for cluster in clusters:
        chains.append([[words[first].idx, words[last].idx + len(words[last])] for first, last in cluster])
    # By their JSON, since the verbs of one phrase, such as "decided to run", can give one triple twice.
    triples: dict[str, dict[str, Any]] = {}
    for sentence in parsed.sents:
        if len(sentence.text.split()) > 1:
            tokens, frames = tag_sentence(" ".join(sentence.text.split()), openie)
            offsets = list(_offsets(text, sentence.start_char, tokens))
            for tags in frames:
                for triple in triples_of(text, offsets, tags):
                    triples[json.dumps(triple)] = triple
    return {"triples": list(triples.values()), "chains": chains}


def usable_cards(cuda: Any) -> list[int]:
    """The cards that this torch has binaries for. Those go up to sm_70, and serve later cards of one major version."""
    built = [divmod(int(name[3:]), 10) for name in cuda.get_arch_list() if name.startswith("sm_")]
    if not cuda.is_available():
        return []
    usable = []
    for index in range(cuda.device_count()):
        major, minor = cuda.get_device_capability(index)
        if any(major == built_major and minor >= built_minor for built_major, built_minor in built):
            usable.append(index)
    return usable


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
    cards, notice = usable_cards(torch.cuda), None
    if torch.cuda.is_available() and not cards:
        notice = f"AllenNLP runs on the CPU, since its torch has no kernels for the {torch.cuda.get_device_name(0)}"
    # Several workers spread over the cards.
    device = cards[os.getpid() % len(cards)] if cards else -1
    load = partial(Predictor.from_path, cuda_device=device, import_plugins=False)
    predictors = load(sys.argv[1], "coreference_resolution"), load(sys.argv[2], "open_information_extraction")
    for line in sys.stdin:
        try:
            answer = annotate(json.loads(line), *predictors)
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer | {"notice": notice}), file=answers, flush=True)
        notice = None


if __name__ == "__main__":
    main()
