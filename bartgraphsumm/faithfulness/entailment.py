"""Natural language inference between sentences."""

from collections.abc import Sequence

import numpy as np
import torch

from bartgraphsumm.decoding.precision import choose_device, has_fast_bfloat16
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.runtime.hub_models import loading

_BATCH = 32
_LONGEST_PAIR = 500


class Entailment:
    def __init__(self, model: str, device: str = "auto", exact: bool = True) -> None:
        """Load an NLI model. Unless `exact`, it computes in bfloat16 where that is faster."""
        transformers = optional("transformers", "metrics")
        self._device = choose_device(device)
        dtype = torch.bfloat16 if not exact and has_fast_bfloat16(self._device) else torch.float32
        with loading(model):
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model, split_special_tokens=True)
            self._model = transformers.AutoModelForSequenceClassification.from_pretrained(model, dtype=dtype)
        self._model.to(self._device)
        # Models differ in the order of their labels, and in how those end: "entailment", "ENTAILED".
        column_of = {label.lower()[: len("entail")]: index for index, label in self._model.config.id2label.items()}
        if "entail" not in column_of or "contra" not in column_of:
            raise InputError(f"{model} is no NLI model: it lacks the labels entailment and contradiction")
        self._columns = [column_of["entail"], column_of["contra"]]

    @torch.inference_mode()
    def judge(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """[pairs, 2]: the probabilities that the first of a pair entails the second, and contradicts it."""
        results = np.zeros((len(pairs), 2))
        by_length = sorted(range(len(pairs)), key=lambda index: sum(map(len, pairs[index])))
        for start in range(0, len(pairs), _BATCH):
            batch = by_length[start : start + _BATCH]
            premises = [pairs[index][0] for index in batch]
            hypotheses = [pairs[index][1] for index in batch]
            inputs = self._tokenizer(
                premises, hypotheses, padding=True, truncation=True, max_length=_LONGEST_PAIR, return_tensors="pt"
            )
            logits = self._model(**inputs.to(self._device)).logits
            results[batch] = logits.float().softmax(dim=-1)[:, self._columns].cpu().numpy()
        return results
