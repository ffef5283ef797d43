"""A summary as a value: its text, its score, and what was read to write it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from bartgraphsumm.faithfulness.citations import CitedSentence, Conflict
from bartgraphsumm_english.sentences import split_sentences


@dataclass(frozen=True)
class Candidate:
    """One of the summaries that a writer found.

    Attributes:
        text: One line of text, an outline's lines, or the Markdown that a `style` or a `prompt` asked for.
        score: The natural log-probability of its tokens, over their count to the power `lenpen`. For a summary in
            parts it is the parts' mean. A repaired summary keeps that of the writer's text.
            It is None for an extract, and where a server gives no probabilities.
    """

    text: str
    score: float | None = None


@dataclass(frozen=True)
class Span:
    """A stretch of a document as it was given, before any cleaning.

    Attributes:
        document: The document's name, as in `CitedSource`.
        start: The offset of its first character.
        end: The offset after its last character.
        text: The document's `[start:end]`.
        where: Where it starts, as in `CitedSource`, or None.
    """

    document: str
    start: int
    end: int
    text: str
    where: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Part:
    """A stretch of an input that was too long for a chat model or a server to read at once.

    Attributes:
        notes: What the model wrote of it. The summary was written from all the notes, which are not checked.
        read: The stretch itself.
    """

    notes: str
    read: tuple[Span, ...]


@dataclass(frozen=True)
class Summary:
    """What `Summarizer.summary` returns. `str(summary)` is its text.

    Attributes:
        text: The best candidate's text. It is empty for an empty cluster.
        score: The best candidate's score.
        read: What the writer was given as text, in the order of the documents. None if that is not known.
        read_in_graph: The statements behind the facts that a graph model was given.
        candidates: The `nbest` candidates, best first.
        strategy: How it was written: `one-pass`, `parts`, `plot`, `extract`, `outline`, or `as-it-is` for a few words.
        citations: Each sentence with its verdict and its sources. None unless `cite=True` asked for them.
        addresses_query: Whether the sources seem to bear on the `query`. None if there was no query.
        conflicts: Where the documents disagree with one another. None unless `cite=True`.
        parts: The parts that a chat model or a server read a long input in, with its notes on each.
    """

    text: str
    score: float | None = None
    read: tuple[Span, ...] | None = None
    read_in_graph: tuple[Span, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    strategy: str | None = None
    citations: tuple[CitedSentence, ...] | None = None
    addresses_query: bool | None = None
    conflicts: tuple[Conflict, ...] | None = None
    parts: tuple[Part, ...] = ()

    def __str__(self) -> str:
        return self.text

    @property
    def sentences(self) -> list[str]:
        """The text's sentences, as ROUGE-Lsum and the report split them."""
        return split_sentences(self.text)

    def to_json(self) -> dict[str, Any]:
        """The record that `summarize --json` writes, without its id. Citations go under "sentences"."""
        fields = asdict(self)
        return {"summary": fields.pop("text"), "sentences": fields.pop("citations") or self.sentences, **fields}
