"""What every writer is: it turns texts into scored candidates, and knows how much it can read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, Generic, TypeVar

from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.text.places import Place
from graph_construction import GraphSettings

Content = TypeVar("Content")

USUAL_BATCH = 8
# Enough for one part of a summary, where a headline is not, and too few for the whole.
_PARAGRAPH_TOKENS = range(98, 199)


class Skill(Enum):
    """What a writer has learnt to do. With the kind of input, it picks the strategy."""

    # A whole summary from the most salient sentences, by this project's recipe. The default for news is one.
    EXTRACTS = auto()
    # A whole summary from the documents' openings or a screenplay's extract, by this project's recipe.
    OPENINGS = auto()
    # A few sentences on a short text, as bart-large-cnn writes.
    PARAGRAPHS = auto()
    # What a prompt asks for: a chat model, or a server.
    INSTRUCTIONS = auto()
    # Any other pretrained model.
    OTHER = auto()

    @classmethod
    def of_pretrained(cls, own_search: Search | None) -> "Skill":
        """That of a model that was trained elsewhere, by the lengths that its makers state."""
        return cls.PARAGRAPHS if own_search and own_search.max_len in _PARAGRAPH_TOKENS else cls.OTHER

    @property
    def knows_its_length(self) -> bool:
        """Whether it learnt whole summaries of whole inputs, and so stops by itself where one should."""
        return self in (Skill.EXTRACTS, Skill.OPENINGS)


@dataclass(frozen=True)
class Profile:
    """What a strategy needs to know of a writer.

    Attributes:
        input_limit: The most tokens that it reads in one pass.
        output_limit: The most tokens that it writes in one pass.
        is_limit_assumed: Nobody stated the input limit, so it may be far too low.
        own_search: How its makers have it write, if they state any lengths.
        is_repaired: What it writes is checked and mended, unless the user says otherwise.
        loading: The options that the user loaded it with.
        clean: Whether its documents are cleaned.
        extraction: What it reads of a screenplay.
        graph: How its graphs are built.
        gives_outlines: A film, a meeting or a report gets an outline in place of what it would write.
    """

    name: str
    input_limit: int
    output_limit: int
    skill: Skill = Skill.OTHER
    own_search: Search | None = None
    is_repaired: bool = False
    loading: Loading = field(default_factory=Loading)
    clean: bool = True
    extraction: Extraction = field(default_factory=Extraction)
    graph: GraphSettings = field(default_factory=GraphSettings)
    is_limit_assumed: bool = False
    gives_outlines: bool = False


@dataclass(frozen=True)
class Input(Generic[Content]):
    """Documents in the form that one writer takes, and what of them that holds.

    Attributes:
        reach: For each document, how many of its leading characters.
        facts: Where the facts of its graph are stated.
    """

    content: Content
    tokens: int
    reach: Sequence[int] = ()
    facts: Sequence[Place] = ()


@dataclass(frozen=True)
class Task(Generic[Content]):
    """One pass of a writer. Lengths count tokens; a writer that follows instructions is given the whole `prompt`."""

    input: Input[Content]
    min_len: int
    max_len: int
    words: int
    prompt: str | None = None
    wants_score: bool = False


class Writer(ABC, Generic[Content]):
    profile: Profile

    @abstractmethod
    def cost(self, text: str) -> int:
        """How many tokens a passage takes of the input limit."""

    @abstractmethod
    def read(self, documents: Sequence[str], graph: str | None = None) -> Input[Content]:
        """As much of each document's opening as fits. `graph` is a linearized graph that came with them."""

    @abstractmethod
    def write(self, tasks: Sequence[Task[Content]], request: Request) -> list[list[Candidate]]:
        """For each task, up to `request.candidates` candidates, best first. The tasks have the same `max_len`."""

    def job(self, output: Path | None) -> AbstractContextManager[None]:
        """The span in which one output is written, for a writer that keeps account of its work."""
        return nullcontext()

    def load(self) -> None:
        """Load now whatever would wait for its first use."""

    def usual_batch_size(self, input_tokens: int) -> int:
        """How many inputs of this length to take at once, where the user does not say."""
        return USUAL_BATCH


AnyWriter = Writer[Any]
