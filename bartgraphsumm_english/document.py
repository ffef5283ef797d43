"""One text, with what its reader knew of it. All else is worked out once, when it is first asked for."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import chain
from typing import Any

from bartgraphsumm_english.blocks import NOT_IN_BODY, Block, Role
from bartgraphsumm_english.coreference.references import Coreference
from bartgraphsumm_english.dates import date_in
from bartgraphsumm_english.grammar.parsing import Parse, parse_words
from bartgraphsumm_english.grammar.pipelines import DEFAULT_PIPELINE
from bartgraphsumm_english.kinds import Kind, kind_of
from bartgraphsumm_english.layout import blocks_in
from bartgraphsumm_english.mail.pasted import set_aside_in
from bartgraphsumm_english.names import Name, names_in
from bartgraphsumm_english.numbers import Number, numbers_in
from bartgraphsumm_english.quotations import Quotation, quotations_of_paragraph
from bartgraphsumm_english.sentences import paragraph_sentence_spans
from bartgraphsumm_english.spans import Span
from bartgraphsumm_english.speakers import Speaker, speakers_in
from bartgraphsumm_english.strokes import STROKE, with_strokes_void
from bartgraphsumm_english.transcripts import exported_blocks


@dataclass(frozen=True)
class Sentence(Span):
    """A sentence of a document, without a speaker's label or an item's marker. Its `block` has those, and its page."""

    block: Block = field(repr=False)


@dataclass(frozen=True)
class Document:
    """A text and its layout, as `read` returns it. Every offset counts in `text`.

    Attributes:
        text: All of it, notices included.
        name: Its file's name, or the name that a record or a mapping gives it.
        date: When it was written: the file's own date, or else one that the head of the text states, or else None.
        marked_blocks: The blocks as the file marks them. None for plain text, whose blocks are found by their look.
        marked_kind: The kind, if the file's format settles it.

    Example:
        >>> memo = Document("3 March 2021\\nRepairs\\nThe roof is mended. The door is next.")
        >>> memo.date, memo.kind
        (datetime.date(2021, 3, 3), <Kind.PROSE: 'prose'>)
        >>> [sentence.text for sentence in memo.sentences if sentence.block.role is Role.PARAGRAPH]
        ['The roof is mended.', 'The door is next.']
    """

    text: str
    name: str = ""
    date: datetime.date | None = None
    marked_blocks: tuple[Block, ...] | None = None
    marked_kind: Kind | None = None

    def __post_init__(self) -> None:
        if self.date is None:
            # A page's header may date the text, but a struck date and a quoted mail's do not.
            own = (each.text for each in self.marked_blocks or () if each.role not in (Role.HISTORY, Role.VOID))
            object.__setattr__(self, "date", date_in("\n".join(own) if self.marked_blocks else self.text))

    def __getstate__(self) -> dict[str, Any]:
        # What was worked out is far larger than the text, and is not worth storing or sending to another process.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @classmethod
    def of_blocks(
        cls, blocks: Iterable[Block], name: str = "", date: datetime.date | None = None, marked_kind: Kind | None = None
    ) -> "Document":
        """A document with a line for each of these blocks that has text. Their offsets are set here."""
        placed = []
        start = 0
        for block in with_strokes_void(blocks):
            if block.text.strip():
                placed.append(replace(block, start=start))
                start += len(block.text) + 1
        return cls("\n".join(block.text for block in placed), name, date, tuple(placed), marked_kind)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """Its paragraphs, headings, turns and so on, in order."""
        return blocks_in(self.text) if self.marked_blocks is None else self.marked_blocks

    @cached_property
    def kind(self) -> Kind:
        """Whether it is prose, a report, a conversation or a screenplay."""
        return self.marked_kind or kind_of(self.blocks)

    @property
    def body(self) -> "Document":
        """The document without what its file marks as a notice, as history or as void. No summary is made of those."""
        return self._other_body or self

    @cached_property
    def _other_body(self) -> "Document | None":
        """None if the document is its own body. One that held itself would keep its parse until a collection."""
        if self.marked_blocks is None:
            if self.marked_kind is None and (turns := exported_blocks(self.text)):
                return Document.of_blocks(turns, self.name, self.date).body
            if STROKE in self.text:
                return Document.of_blocks(self.blocks, self.name, self.date, self.marked_kind).body
            # Only in a mail is more than its look known of a plain text's notice.
            if not set_aside_in(self.text):
                return None
        own = [block for block in self.blocks if block.role not in NOT_IN_BODY]
        if len(own) == len(self.blocks):
            return None
        return Document.of_blocks(own, self.name, self.date, self.marked_kind)

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """Its sentences in order, each with `text`, `start`, `end` and `block`. Unpunctuated text comes in pieces."""
        sentences = []
        for block in self.blocks:
            words, offset = block.words, block.words_start
            for start, end in paragraph_sentence_spans(words, is_wrapped=block.role is not Role.TABLE):
                sentences.append(Sentence(words[start:end], offset + start, offset + end, block))
        return tuple(sentences)

    @cached_property
    def quotations(self) -> tuple[Quotation, ...]:
        """What stands between quotation marks, double or single, in order."""
        by_block = (quotations_of_paragraph(self.text, block.start, block.end) for block in self.blocks)
        return tuple(chain.from_iterable(by_block))

    @cached_property
    def names(self) -> tuple[Name, ...]:
        """Its runs of capitalized words, in order."""
        return tuple(names_in(self.text))

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        """Its numbers in digits or in words, with their values, in order."""
        return tuple(numbers_in(self.text))

    @cached_property
    def parse(self) -> Parse:
        """Its grammar. This, `coreference` and `speakers` need spaCy's small pipeline, which the first use fetches."""
        return self.parsed_by(DEFAULT_PIPELINE)

    def parsed_by(self, pipeline: str) -> Parse:
        """Its grammar by the spaCy pipeline of this name or path, worked out anew."""
        words = parse_words(self.text, ((block.start, block.end) for block in self.blocks), pipeline)
        return Parse(self.text, words, self.quotations)

    @cached_property
    def coreference(self) -> Coreference:
        """Whom or what its pronouns and short names refer to."""
        return Coreference(self.parse)

    @cached_property
    def speakers(self) -> tuple[Speaker, ...]:
        """Whom its sentences quote or cite, as in "Lee said", in order. A turn's speaker is on its block."""
        by_sentence = (speakers_in(self.parse, sentence.start, sentence.end) for sentence in self.sentences)
        return tuple(sorted(chain.from_iterable(by_sentence), key=lambda speaker: speaker.start))
