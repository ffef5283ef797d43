"""BERTScore through the bert-score package, with its faults under transformers 5 mended."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bartgraphsumm.decoding.precision import choose_device
from bartgraphsumm.evaluation.scores import Score
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from bartgraphsumm.runtime.hub_models import loading
from bartgraphsumm.runtime.progress import track

logger = logging.getLogger(__name__)

_BATCH = 8
_LONGEST = 512


class BertScorer:
    def __init__(self, model: str, layer: int | None, rescale: bool, device: str) -> None:
        library, transformers = optional("bert_score", "metrics"), optional("transformers", "metrics")
        # bert-score knows models by the names that they had before the hub gave them owners.
        known = next((name for name in (model, model.rpartition("/")[2]) if name in library.utils.model2layers), None)
        if layer is None and known is None:
            raise InputError(f"bert-score has no tuned layer for {model}; choose one with --bertscore-layer")
        baseline = Path(library.__file__).with_name("rescale_baseline") / "en" / f"{known}.tsv"
        if rescale and not baseline.is_file():
            raise InputError(f"bert-score has no baseline by which to rescale {model}")
        layer = library.utils.model2layers[known] if layer is None else layer
        settings: dict[str, Any] = {"lang": "en", "rescale_with_baseline": rescale, "baseline_path": str(baseline)}
        with loading(model):
            self._scorer = library.BERTScorer(model, layer, device=str(choose_device(device)), **settings)
            # bert-score asks for the leading space on each call, where transformers 5 ignores it.
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model, add_prefix_space=True)
        self._tokenizer.model_max_length = min(self._tokenizer.model_max_length, _LONGEST)
        self._scorer._tokenizer = self._tokenizer
        self.signature = f"bertscore:{model}@L{layer}|rescaled:{'yes' if rescale else 'no'}"

    def score(self, hypotheses: Sequence[str], groups: Sequence[Sequence[str]]) -> tuple[Score, ...]:
        """Against the best of an example's references. Empty text scores zero."""
        texts = [*hypotheses, *(reference for group in groups for reference in group)]
        room = self._tokenizer.model_max_length - 2
        if cut := sum(len(self._tokenizer.tokenize(text.strip(), verbose=False)) > room for text in texts):
            logger.warning("BERTScore reads %d tokens of a text, and cut %d of %d texts", room, cut, len(texts))
        filled = [[reference for reference in group if reference.strip()] for group in groups]
        scored = [index for index, text in enumerate(hypotheses) if text.strip() and filled[index]]
        scores = [Score(0.0, 0.0, 0.0)] * len(hypotheses)
        for batch in track([scored[at : at + _BATCH] for at in range(0, len(scored), _BATCH)], "BERTScore"):
            columns = self._scorer.score(
                [hypotheses[at] for at in batch], [filled[at] for at in batch], batch_size=_BATCH
            )
            for index, *values in zip(batch, *columns, strict=True):
                scores[index] = Score(*(100 * float(value) for value in values))
        return tuple(scores)
