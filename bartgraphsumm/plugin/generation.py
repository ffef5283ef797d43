"""What `fairseq-generate` needs in order to write the same summaries as `summarize`."""

from fairseq.data import Dictionary
from torch import Tensor, nn

from bartgraphsumm.decoding.constraints import constrain
from bartgraphsumm.inputs.vocabulary import Vocabulary


class Constraints(nn.Module):
    """Takes the place of fairseq's n-gram blocker, whose CPU path lets repeats through."""

    def __init__(self, no_repeat_ngram: int) -> None:
        super().__init__()
        self.no_repeat_ngram = no_repeat_ngram

    def forward(self, tokens: Tensor, log_probs: Tensor, batch_size: int, beam: int, step: int) -> Tensor:
        return constrain(tokens[:, 1 : step + 1], log_probs, self.no_repeat_ngram)


class Detokenizer:
    """Turns the symbols of an H- line into the text of a D- line."""

    def __init__(self, vocabulary: Vocabulary, dictionary: Dictionary) -> None:
        self._vocabulary = vocabulary
        self._dictionary = dictionary

    def decode(self, symbols: str) -> str:
        return self._vocabulary.decode(self._dictionary.index(symbol) for symbol in symbols.split(" "))


def dictionary_of(vocabulary: Vocabulary) -> Dictionary:
    dictionary = Dictionary()
    for symbol in vocabulary.symbols()[len(dictionary) :]:
        dictionary.add_symbol(symbol, overwrite=True)
    return dictionary
