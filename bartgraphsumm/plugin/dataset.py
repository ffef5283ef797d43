"""One split of prepared data, in batches for fairseq."""

import logging
from typing import Any

import numpy as np
import torch
from fairseq.data import FairseqDataset, data_utils
from torch.nn.utils.rnn import pad_sequence

from bartgraphsumm.inputs.prepared import Prepared, source_at
from bartgraphsumm.model.tokens import EOS, PAD

logger = logging.getLogger(__name__)

_EMPTY_SIZE = len(["<s>", "</s>"])


class ClusterDataset(FairseqDataset):
    """No example is skipped for its length. Only training leaves any out: those with nothing to learn from."""

    def __init__(self, prepared: Prepared, split: str, reads_graph: bool, is_for_training: bool) -> None:
        self._fields = prepared.fields(split)
        if not reads_graph:
            self._fields.pop("graph", None)
        sizes = {name: field.sizes for name, field in self._fields.items()}
        self.sizes = np.maximum(sizes["text"] + sizes.get("graph", 0), sizes.get("target", 0))
        self._is_for_training = is_for_training
        self._usable: np.ndarray = np.arange(len(self.sizes))
        if is_for_training:
            self._usable = np.flatnonzero(np.minimum(sizes["text"], sizes.get("target", 0)) > _EMPTY_SIZE)
            if left_out := len(self.sizes) - len(self._usable):
                logger.warning("%s: leaving out %d clusters with no text or no summary", split, left_out)

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, index: int) -> dict[str, Any]:
        target = torch.tensor(self._fields["target"][index]) if "target" in self._fields else None
        return {"id": int(index), "source": source_at(self._fields, index), "target": target}

    def collater(self, samples: list[dict[str, Any]]) -> dict[str, Any]:
        if not samples:
            return {}
        sources = [sample["source"] for sample in samples]
        lengths = torch.tensor([len(source.text) for source in sources])
        # The model reads `sources`; fairseq prints and measures `src_tokens`.
        texts = _padded([torch.tensor(source.text.ids) for source in sources])
        net_input = {"sources": sources, "src_tokens": texts, "src_lengths": lengths}
        ids = torch.tensor([sample["id"] for sample in samples])
        batch = {"id": ids, "nsentences": len(ids), "ntokens": int(lengths.sum()), "net_input": net_input}
        batch["sources"] = sources
        if "target" not in self._fields:
            return batch | {"target": None}
        targets = [sample["target"] for sample in samples]
        net_input["prev_output_tokens"] = _padded([_shifted_right(target) for target in targets])
        target = _padded(targets)
        if self._is_for_training:
            # bart-large and led-large give the same output after </s> and after <s>. Asked for <s> at the one and
            # a word at the other, they collapse (transformers issues 15559 and 18190). Decoding supplies <s> anyway.
            target[:, 0] = PAD
        return batch | {"target": target, "ntokens": int((target != PAD).sum())}

    def num_tokens(self, index: int) -> int:
        return int(self.sizes[index])

    size = num_tokens

    def ordered_indices(self) -> np.ndarray:
        indices = np.random.permutation(self._usable) if self._is_for_training else self._usable
        return indices[np.argsort(self.sizes[indices], kind="stable")]

    def filter_indices_by_size(self, indices: np.ndarray, max_sizes: Any) -> tuple[np.ndarray, list[int]]:
        return indices, []

    def batch_by_size(self, indices: np.ndarray, max_tokens: int | None = None, **limits: Any) -> list[np.ndarray]:
        """An example longer than `max_tokens` makes a batch of its own."""
        sizes = self.sizes[indices].clip(max=max_tokens or np.iinfo(np.int64).max)
        return data_utils.batch_by_size(indices, self.num_tokens, sizes, max_tokens, **limits)


class PaddedDataset(ClusterDataset):
    """For other models, which take tensors that are padded on the right, and no more than they have asked for."""

    def collater(self, samples: list[dict[str, Any]]) -> dict[str, Any]:
        # fairseq's recurrent encoders want the longest first.
        batch = super().collater(sorted(samples, key=lambda sample: -len(sample["source"].text)))
        if not batch:
            return batch
        net_input = batch["net_input"]
        graphs = [source.graph for source in net_input.pop("sources")]
        if "graph" in self._fields:
            net_input["graph_tokens"] = _padded([torch.tensor(graph.ids) for graph in graphs])
            net_input["graph_lengths"] = torch.tensor([len(graph) for graph in graphs])
        return batch


def _shifted_right(target: torch.Tensor) -> torch.Tensor:
    """What the decoder reads before each token of the target. BART starts from `</s>`."""
    return torch.cat([torch.tensor([EOS]), target[:-1]])


def _padded(rows: list[torch.Tensor]) -> torch.Tensor:
    return pad_sequence(rows, batch_first=True, padding_value=PAD)
