"""What every writer is: it turns texts into scored candidates, and knows how much it can read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Generic, TypeVar

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.request import Request
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.text.places import Place
from graph_construction import GraphSettings

Content = TypeVar("Content")


@dataclass(frozen=True)
class Loading:
    """The arguments of `Summarizer.load`. A writer refuses those that it would ignore."""

    model: str | None = None
    device: str = "auto"
    dtype: str = "float32"
    max_source_tokens: int | None = None
    clean: bool | None = None
    keep: str | None = None
    prompt: str | None = None
    endpoint: str | None = None
    timeout: float | None = None

    def refuse(self, *names: str, writer: str) -> None:
        for each in fields(self):
            if each.name in names and getattr(self, each.name) != each.default:
                raise InputError(f"--{each.name.replace('_', '-')} has no effect with {writer}")


@dataclass(frozen=True)
class Profile:
    """What a strategy needs to know of a writer.

    input_limit, output_limit: the most tokens that it reads and writes in one pass.
    has_chosen_limit, has_chosen_keep: the user set `input_limit`, and what `extraction` keeps.
    own_search: how its makers have it write, if they state any lengths.
    is_trained_here: it learnt whole summaries from this project's recipe.
    reads_extract: it learnt them from the most salient sentences.
    is_repaired: what it writes is checked and mended, unless the user says otherwise.
    clean, extraction, graph: how documents, screenplays and graphs are prepared for it.
    """

    name: str
    input_limit: int
    output_limit: int
    has_chosen_limit: bool = False
    own_search: Search | None = None
    is_trained_here: bool = False
    reads_extract: bool = False
    is_repaired: bool = False
    clean: bool = True
    extraction: Extraction = field(default_factory=Extraction)
    graph: GraphSettings = field(default_factory=GraphSettings)
    has_chosen_keep: bool = False


@dataclass(frozen=True)
class Input(Generic[Content]):
    """Documents in the form that one writer takes, and what of them that holds.

    reach: for each document, how many of its leading characters.
    facts: where the facts of its graph are stated.
    """

    content: Content
    tokens: int
    reach: Sequence[int] = ()
    facts: Sequence[Place] = ()


@dataclass(frozen=True)
class Task(Generic[Content]):
    """One pass of a writer. Lengths count tokens; a writer that follows instructions is asked for `words`."""

    input: Input[Content]
    min_len: int
    max_len: int
    words: int
    is_plot: bool = False
    query: str | None = None


class Writer(ABC, Generic[Content]):
    profile: Profile
    follows_instructions = False

    @abstractmethod
    def cost(self, text: str) -> int:
        """How many tokens a passage takes of the input limit."""

    @abstractmethod
    def read(self, documents: Sequence[str], graph: str | None = None) -> Input[Content]:
        """As much of each document's opening as fits. `graph` is a linearized graph that came with them."""

    @abstractmethod
    def write(self, tasks: Sequence[Task[Content]], request: Request) -> list[list[Candidate]]:
        """For each task, up to `request.nbest` candidates, best first. The tasks have the same `max_len`."""

    def suited_to(self, cluster: Cluster) -> "AnyWriter":
        """The writer for this kind of input."""
        return self

    def usual_batch_size(self, input_tokens: int) -> int:
        """How many inputs of this length to take at once, where the user does not say."""
        return 8


AnyWriter = Writer[Any]
