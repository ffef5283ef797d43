"""Natural language inference between sentences."""

from collections.abc import Sequence

import numpy as np

from bartgraphsumm.faithfulness.text_models import TextModel
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.hub_models import load_config
from bartgraphsumm.runtime.memory import room_for

Pairs = Sequence[tuple[str, str]]

_LONGEST_PAIR = 500
# Models differ in the order of their labels, and in how those end: "entailment", "ENTAILED".
_ENTAILED = ("entail", "support", "consistent", "faithful", "factual", "grounded")
_CONTRADICTED = ("contra", "refut")


class Entailment:
    def __init__(self, model: str, device: str = "auto") -> None:
        """Load an NLI model, or a checker with two labels."""
        self._entailed, self._contradicted = _columns(model)
        with room_for(f"The checker {model}"):
            self.model = TextModel("AutoModelForSequenceClassification", model, device, _LONGEST_PAIR)

    @room_for("The checker's work")
    def judge(self, pairs: Pairs) -> np.ndarray:
        """[pairs, 2]: the probabilities that the first of a pair entails the second, and contradicts it."""
        results = np.zeros((len(pairs), 2))
        for row, (logits, _) in enumerate(self.model.read(pairs)):
            probabilities = logits.double().softmax(dim=0)
            results[row, 0] = probabilities[self._entailed]
            if self._contradicted is not None:
                results[row, 1] = probabilities[self._contradicted]
        return results


def _columns(model: str) -> tuple[int, int | None]:
    """Which output says "entailed", and which, if any, says "contradicted"."""
    labels = {int(column): str(label).lower() for column, label in load_config(model).id2label.items()}

    def column_of(openings: tuple[str, ...]) -> int | None:
        return next((column for column, label in labels.items() if label.startswith(openings)), None)

    # Checkers such as MiniCheck name their two labels 0 and 1, and 1 is "supported".
    entailed = 1 if labels == {0: "0", 1: "1"} else column_of(_ENTAILED)
    if entailed is None:
        raise InputError(f"{model} is no NLI model: none of its labels is entailment or supported")
    return entailed, column_of(_CONTRADICTED)
