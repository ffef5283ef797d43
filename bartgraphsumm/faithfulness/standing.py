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
from bartgraphsumm.faithfulness.fitted import fitted, log_odds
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
# With no order to go by, what passed for the claim's support may be its correction, so no passage is ruled out.
_IF_UNLIKELY_TO_OPPOSE = 0.5
# The plain model is asked only above this chance of a conflict, and about this many passages.
_WORTH_ASKING = 0.05
_MOST_ASKED = 2


@dataclass(frozen=True)
class Standing:
    """What the sources make of a claim.

    Attributes:
        holds: The adapter's chance that it is stated and in force.
        against: The passages that may oppose it, the clearest first.
        features: What tells whether they do. There are none without such a passage.
        is_later: The first of them is known to come later.
    """

    holds: float
    against: list[Support]
    features: dict[str, float]
    is_later: bool = False

    @property
    def conflicts(self) -> float:
        """The chance that it is replaced or disputed."""
        return float(fitted("conflicts").probability(self.features)) if self.against else 0.0

    @property
    def is_settled(self) -> bool:
        """Whether the passages against it would replace it, and not only dispute it."""
        model = fitted("replacements")
        return bool(model.probability(self.features) >= model.threshold)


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
    def of(self, claims: Sequence[tuple[Account, str]]) -> list[Standing]:
        readings = self._model.read([(account.text, claim) for account, claim in claims])
        return [self._standing(reading, *each) for reading, each in zip(readings, claims, strict=True)]

    def _standing(self, reading: Reading, account: Account, claim: str) -> Standing:
        holds, false, replaced, disputed = reading.output[0, :-1].double().softmax(dim=0).tolist()
        pointed = pointing(*reading, account).sigmoid().numpy()
        chances = pointed * np.where(account.may_oppose, 1, _IF_UNLIKELY_TO_OPPOSE)
        rivals = [at for at in np.argsort(-chances, kind="stable").tolist() if chances[at] >= _POINTED_AT]
        if not rivals or replaced + disputed < _WORTH_ASKING:
            return Standing(holds, [], {})
        # Alone, the adapter takes many a retelling in real news for a replacement.
        pairs = [(account.text[slice(*account.stretches[at])], claim) for at in rivals[:_MOST_ASKED]]
        first, contradicted = rivals[0], self._entailment.judge(pairs)[:, 1]
        features = {
            "opposed": log_odds(replaced + disputed),
            "false": log_odds(false),
            "replaced": log_odds(replaced / (replaced + disputed)),
            "pointed_at": log_odds(pointed[first]),
            "contradicted": log_odds(contradicted.max()),
            "may_oppose": account.may_oppose[first],
            "is_later": account.are_later[first],
        }
        clearest = rivals[contradicted.argmax()]
        shown = [clearest, *(at for at in rivals if at != clearest and chances[at] >= _ALSO_SHOWN)]
        against = [Support.at(account.places[at], chances[at]) for at in shown]
        return Standing(holds, against, features, account.are_later[clearest])
