"""Whether the sources state a claim, and whether it still stands: an adapter on the entailment model."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.faithfulness.entailment import Entailment, Pairs
from bartgraphsumm.faithfulness.rivals import Account
from bartgraphsumm.faithfulness.supports import Support
from bartgraphsumm.faithfulness.text_models import Reading
from bartgraphsumm.model.lora import LoraLinear
from bartgraphsumm.runtime.memory import room_for

WEIGHTS = Path(__file__).with_suffix(".safetensors")
LABELS = ("stands", "false", "replaced", "disputed")
_LAYERS = 7
_RANK = 8
_SCALE = 2.0
_POINTED_AT = 0.3
_ALSO_SHOWN = 0.7
_SURELY_REPLACED = 0.85
_REPLACED_IN_ORDER = 0.3
# Real articles seldom replace one another's facts, so where their order is unknown the model has to be surer.
_REPLACED_BY_WORDING = 0.5
_DISPUTED = 0.6
_MAY_CONTRADICT = 0.2
_CLEAR_CONFLICT = 0.8
_CONTRADICTS = 0.9


@dataclass(frozen=True)
class Standing:
    """What the sources make of a claim. At most one of `replaced_by` and `disputed_by` has passages, likeliest first.

    Attributes:
        holds: The chance that it is stated and in force.
        conflicts: The chance that it is replaced or disputed.
    """

    holds: float
    conflicts: float
    replaced_by: list[Support]
    disputed_by: list[Support]


class StandingNetwork(nn.Module):
    """It shares the weights of DeBERTa's `classifier`, and leaves what that computes as it was."""

    def __init__(self, classifier: Any) -> None:
        super().__init__()
        own = deepcopy(classifier, {id(weight): weight for weight in classifier.requires_grad_(False).parameters()})
        self.encoder, self.pooler = own.base_model, own.pooler.dense
        for layer in self.encoder.encoder.layer[-_LAYERS:]:
            for name, module in list(layer.named_modules()):
                if isinstance(module, nn.Linear):
                    layer.set_submodule(name, LoraLinear(module, _RANK, _SCALE))  # type: ignore[arg-type]
        self.head = nn.Linear(self.pooler.out_features, len(LABELS) + 1, device=classifier.device)

    def forward(self, **tokens: Tensor) -> tuple[Tensor]:
        """[batch, tokens, labels + 1]. The first token has the labels' logits. The last column points at passages."""
        return (self.head(functional.gelu(self.pooler(self.encoder(**tokens)[0]))),)


def pointing(output: Tensor, offsets: Sequence[tuple[int, int]], account: Account) -> Tensor:
    """[passages]: the logit that each speaks against the claim."""
    # The claim's offsets start again at 0, after the first separator, which has none.
    ends = np.array(offsets)[: list(offsets).index((0, 0), 1), 1]
    inside = torch.tensor(np.array([(start < ends) & (ends <= end) for start, end in account.stretches])).float()
    return inside @ output[: len(ends), -1].float() / inside.sum(dim=1).clamp(min=1)


def chance_of_being_stated(logits: Tensor) -> float:
    """That some passage says the claim, whatever the others say."""
    return 1 - float(logits.double().softmax(dim=0)[LABELS.index("false")])


class Standings:
    def __init__(self, entailment: Entailment) -> None:
        network = StandingNetwork(entailment.model.network)
        network.load_state_dict(load_file(WEIGHTS), strict=False)
        self._entailment, self._model = entailment, entailment.model.with_network(network)

    @room_for("The checker's work")
    def are_stated(self, pairs: Pairs) -> list[float]:
        """For each premise and claim, the chance that the one says the other."""
        return [chance_of_being_stated(reading.output[0, :-1]) for reading in self._model.read(pairs)]

    @room_for("The checker's work")
    def of(self, claims: Sequence[tuple[Account, str]], is_strict: bool = False) -> list[Standing]:
        """With `is_strict`, both the adapter and the plain entailment model must be sure of a conflict."""
        readings = self._model.read([(account.text, claim) for account, claim in claims])
        return [self._standing(reading, *each, is_strict) for reading, each in zip(readings, claims, strict=True)]

    def _standing(self, reading: Reading, account: Account, claim: str, is_strict: bool) -> Standing:
        holds, _, replaced, disputed = reading.output[0, :-1].softmax(dim=0).tolist()
        conflicts = replaced + disputed
        chances = pointing(*reading, account).sigmoid().numpy()
        is_sure = replaced >= _SURELY_REPLACED and not is_strict
        # With no order to go by, what passed for the claim's support may be its correction.
        if any(account.are_later) or not is_sure or (chances * account.may_oppose).max() >= _POINTED_AT:
            chances *= account.may_oppose
        pointed = [at for at in np.argsort(-chances, kind="stable").tolist() if chances[at] >= _POINTED_AT]
        is_in_order = bool(pointed) and account.are_later[pointed[0]]
        is_replaced = replaced > disputed and replaced >= (_REPLACED_IN_ORDER if is_in_order else _REPLACED_BY_WORDING)
        is_opposed = conflicts >= _CLEAR_CONFLICT if is_strict else is_replaced or conflicts >= _DISPUTED
        # Alone, the adapter takes many a retelling in real news for a replacement.
        if pointed and is_opposed and not (is_sure and is_in_order):
            ((_, contradicts),) = self._entailment.judge([(account.text[slice(*account.stretches[pointed[0]])], claim)])
            is_opposed = contradicts >= (_CONTRADICTS if is_strict else _MAY_CONTRADICT)
        shown = [*pointed[:1], *(at for at in pointed[1:] if chances[at] >= _ALSO_SHOWN)] if is_opposed else []
        against = [Support.at(account.places[at], chances[at]) for at in shown]
        return Standing(holds, conflicts, against if is_replaced else [], [] if is_replaced else against)
