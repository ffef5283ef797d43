"""The role of each line. A small encoder reads the likeliest lines among their neighbours, and corrects the skim."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from scipy.special import softmax
from torch import Tensor, nn
from torch.nn import functional

from bartgraphsumm.faithfulness.meaning import shared_meaning
from bartgraphsumm.model.lora import LoraLinear
from bartgraphsumm.moments.lines import Genre, Lines
from bartgraphsumm.moments.skimming import skim, skimmers
from bartgraphsumm.runtime.memory import room_for
from bartgraphsumm_english.once import once
from bartgraphsumm_english.words import count_words

WEIGHTS = Path(__file__).with_name("roles.safetensors")
_RANK = 16
_SCALE = 2.0
# The share of a text's words that is read, within these bounds. The upper one is about four seconds of a core.
_SHARE_READ = 0.33
_FEWEST_WORDS_READ, _MOST_WORDS_READ = 2200, 8000
_WINDOW_WORDS = 100
_WORDS_OF_LABEL = 3
# The encoder was taught to add to so much of the skim's logit.
TRUST_IN_SKIM = 0.7
_TRUST_IN_ROLE = 0.6


@dataclass(frozen=True)
class Window:
    """What the encoder reads at once: the lines with these `numbers`, which stand at these `stretches` of `text`."""

    text: str
    numbers: list[int]
    stretches: list[tuple[int, int]]


class RoleNetwork(nn.Module):
    """It shares the weights of `encoder`, and leaves what that computes as it was."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = deepcopy(encoder, {id(weight): weight for weight in encoder.requires_grad_(False).parameters()})
        layers = self.encoder.encoder
        for name, module in list(layers.named_modules()):
            if isinstance(module, nn.Linear):
                layers.set_submodule(name, LoraLinear(module, _RANK, _SCALE))  # type: ignore[arg-type]
        self.head = nn.Linear(encoder.config.hidden_size, sum(len(each.roles) for each in Genre), device=encoder.device)

    def forward(self, **tokens: Tensor) -> tuple[Tensor]:
        """[batch, tokens, the roles of all genres]"""
        return (self.head(self.encoder(**tokens)[0]),)


def role_logits(
    output: Tensor, offsets: Sequence[tuple[int, int]], window: Window, genre: Genre, skimmed: np.ndarray
) -> Tensor:
    """[lines of the window, 1 + roles], from the network's `output` for its tokens. The first is that of no role."""
    ends = np.array(offsets)[:, 1]
    inside = torch.tensor(np.array([(start < ends) & (ends <= end) for start, end in window.stretches])).float()
    own = output[: len(ends)].split([len(each.roles) for each in Genre], dim=1)[list(Genre).index(genre)]
    means = inside @ own / inside.sum(dim=1, keepdim=True).clamp(min=1)
    return functional.pad(means + TRUST_IN_SKIM * torch.tensor(skimmed[window.numbers]).float()[:, None], (1, 0))


def windows_of(text: Lines, skimmed: np.ndarray, first_words: int = _WINDOW_WORDS) -> Iterator[Window]:
    """The lines that are worth reading, in order. Training varies where the first window ends."""
    lengths = np.array([count_words(line.text) for line in text.lines])
    best_first = np.argsort(np.log(lengths + _WORDS_OF_LABEL) / 2 - skimmed, kind="stable")
    budget = np.clip(_SHARE_READ * lengths.sum(), _FEWEST_WORDS_READ, _MOST_WORDS_READ)
    numbers: list[int] = []
    room = first_words
    for number in sorted(best_first[np.cumsum(lengths[best_first]) <= budget].tolist()):
        if numbers and lengths[number] > room:
            yield _window(text, numbers)
            numbers, room = [], _WINDOW_WORDS
        numbers.append(number)
        room -= lengths[number] + 1
    if numbers:
        yield _window(text, numbers)


def _window(text: Lines, numbers: list[int]) -> Window:
    written, stretches = "", []
    for before, number in zip([None, *numbers], numbers, strict=False):
        line, previous = text.lines[number], None if before is None else text.lines[before]
        if previous is None or previous.part != line.part:
            written += f"[{' '.join(line.heading.split()[:8])}] "
        elif before != number - 1:
            written += "/ "
        if previous is None or previous.speaker != line.speaker:
            written += f"{line.speaker.partition(' ')[0]}: " if line.speaker else "* "
        stretches.append((len(written), len(written) + len(line.text)))
        written += f"{line.text} "
    return Window(written, numbers, stretches)


class RoleReader:
    def __init__(self, device: str) -> None:
        model = shared_meaning(device).model
        network = RoleNetwork(model.network)
        network.load_state_dict(load_file(WEIGHTS), strict=False)
        self._model = model.with_network(network)

    @room_for("Choosing the moments")
    def chances(self, text: Lines) -> np.ndarray:
        """[lines, roles], in the order of the genre's roles. A line that is not worth reading has none."""
        skimmed = skim(text)
        windows = list(windows_of(text, skimmed))
        chances = np.zeros((len(text.lines), len(text.genre.roles)))
        for window, reading in zip(windows, self._model.read([each.text for each in windows]), strict=True):
            chances[window.numbers] = role_logits(*reading, window, text.genre, skimmed).softmax(dim=1)[:, 1:].numpy()
        # The encoder is the better judge of whether a line has a role. As to which, the words know as much.
        roles = softmax(_TRUST_IN_ROLE * (np.log(chances + 1e-9) + skimmers()[text.genre].role_logits(text)), axis=1)
        return roles * chances.sum(axis=1, keepdims=True)


@once
def shared_role_reader(device: str) -> RoleReader:
    return RoleReader(device)
