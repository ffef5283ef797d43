"""BART's byte-level BPE, where no text can turn into a control token."""

from collections.abc import Iterable

from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from bartgraphsumm.errors import InputError
from bartgraphsumm.hub import model_file
from bartgraphsumm.tokens import BOS, EOS, MARKER_IDS, PAD, UNK
from graph_construction.linear import MARKERS

# Every BART has this tokenizer, including fairseq's, whose checkpoints do not carry it.
DEFAULT_TOKENIZER = "facebook/bart-base"
_NOT_TEXT = frozenset((BOS, PAD, EOS, UNK, *MARKER_IDS))


class Vocabulary:
    def __init__(self, bpe: models.Model) -> None:
        # A bare tokenizer has no special tokens, so "</s>" in a document is read as four characters.
        self._tokenizer = Tokenizer(bpe)
        self._tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        self._tokenizer.decoder = decoders.ByteLevel()
        size = self._tokenizer.get_vocab_size()
        self._size = size - (self._tokenizer.token_to_id("<mask>") == size - 1)

    @classmethod
    def load(cls, model: str | None = None) -> "Vocabulary":
        """The tokenizer of a hub model or a folder, or BART's own where that has none."""
        path = model_file(model or DEFAULT_TOKENIZER, "tokenizer.json", "vocab.json")
        if path is None:
            return cls.load() if model else cls.from_json("")
        merges = model_file(model or DEFAULT_TOKENIZER, "merges.txt") if path.name == "vocab.json" else None
        try:
            return cls(models.BPE.from_file(str(path), str(merges)) if merges else Tokenizer.from_file(str(path)).model)
        except Exception as error:  # The tokenizers library raises nothing narrower.
            raise InputError(f"{path} is not a tokenizer: {error}") from None

    @classmethod
    def from_json(cls, text: str) -> "Vocabulary":
        try:
            return cls(Tokenizer.from_str(text).model)
        except Exception as error:
            raise InputError(f"The stored tokenizer is missing or damaged: {error}") from None

    def to_json(self) -> str:
        return str(self._tokenizer.to_str())

    def __len__(self) -> int:
        return self._size

    def symbols(self) -> list[str]:
        names = dict(zip(MARKER_IDS, MARKERS, strict=True))
        return [names.get(token) or self._tokenizer.id_to_token(token) or "" for token in range(len(self))]

    def encode(self, text: str) -> list[int]:
        return [UNK if token in MARKER_IDS else token for token in self._tokenizer.encode(text).ids]

    def decode(self, ids: Iterable[int]) -> str:
        """One line of text."""
        return " ".join(self._tokenizer.decode([token for token in ids if token not in _NOT_TEXT]).split())
