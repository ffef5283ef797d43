"""What a user can ask of beam search."""

from dataclasses import dataclass

from bartgraphsumm.model.tokens import EOS
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_integer, require_number

MAX_BEAM = 64


@dataclass(frozen=True)
class Search:
    """Each field means what fairseq's flag does. Lengths count tokens, with `<s>` and without `</s>`."""

    beam: int = 4
    min_len: int = 50
    max_len: int = 500
    lenpen: float = 2.0
    no_repeat_ngram: int = 3

    def __post_init__(self) -> None:
        require_integer("beam", self.beam, 1, MAX_BEAM)
        require_integer("min_len", self.min_len, 0)
        require_integer("max_len", self.max_len, 2)
        require_number("lenpen", self.lenpen, -10, 10)
        require_integer("no_repeat_ngram", self.no_repeat_ngram, 0)
        if self.min_len > self.max_len:
            raise InputError(f"min_len ({self.min_len}) must not exceed max_len ({self.max_len})")


@dataclass(frozen=True)
class Opening:
    """The decoder's first input, and whether its first output has to be `<s>`. Models trained here use `</s> <s>`."""

    start: int = EOS
    forces_bos: bool = True


TRAINED_OPENING = Opening()
