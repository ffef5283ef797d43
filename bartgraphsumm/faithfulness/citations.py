"""A summary's sentences with their verdicts, and their sources as places in the documents that were given."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from os import PathLike, fspath
from typing import TYPE_CHECKING

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm.corpus.given import Documents, as_cluster
from bartgraphsumm.corpus.taken import Origin, documents_read
from bartgraphsumm.runtime.default_models import CHECK_MODEL
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.screenplay.script import Scene
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.once import once

if TYPE_CHECKING:
    from bartgraphsumm.faithfulness.checker import Checker
    from bartgraphsumm.faithfulness.supports import Support


@dataclass(frozen=True)
class CitedSource:
    """A source sentence, in a document as it was given, before any cleaning.

    Attributes:
        name: The document's key in a mapping, its file's name, its record's id, title or URL, or else its number.
        start: The offset of the sentence's first character.
        end: The offset after its last character.
        text: The document's `[start:end]`.
        strength: From 0 to 1: the estimated chance that a person would point to this sentence.
        where: The place as a person would cite it, such as "p. 4, Results", "12:03" or "scene 12A". This and the
            fields below are None where the document does not tell.
        page: The page on which the sentence starts, counted from 1.
        page_label: What the file calls that page, such as "iv". `where` prefers it to the count.
        seconds: The time of the caption in which the sentence starts.
        speaker: Who says it, in a conversation or a screenplay.
        section: The nearest heading above it.
        scene: Its scene's `label`: the script's own number, or our count if the script has none.
    """

    name: str
    start: int
    end: int
    text: str
    strength: float
    where: str | None = None
    page: int | None = None
    page_label: str | None = None
    seconds: float | None = None
    speaker: str | None = None
    section: str | None = None
    scene: str | None = None


@dataclass(frozen=True)
class CitedSentence:
    """A sentence of a summary, checked.

    Attributes:
        text: The sentence.
        verdict: `supported`, `unsupported` or `contradicted`.
        sources: The source sentences that it draws on or conflicts with, the strongest first. There may be none.
        probability: The chance, from 0 to 1, that the documents support all of it.
        reason: Why it is not `supported`, or None.
        scenes: For a screenplay, the scenes that its sources lie in, in order. Each has a `number`, which counts
            the headings, a `heading`, and a `label`, which is the script's own number if it has any.
        replaced_by: The later passages that replace a fact which it states. It is then `contradicted`.
        disputed_by: The passages that oppose it, where nothing settles which is right. They leave the verdict as it is.
    """

    text: str
    verdict: str | None
    sources: tuple[CitedSource, ...]
    probability: float | None
    reason: str | None
    scenes: tuple[Scene, ...] = ()
    replaced_by: tuple[CitedSource, ...] = ()
    disputed_by: tuple[CitedSource, ...] = ()


@dataclass(frozen=True)
class Conflict:
    """A source sentence that other passages oppose.

    Attributes:
        source: The sentence. Its `strength` is the estimated chance that this is a real conflict.
        against: The passages that oppose it, the likeliest first.
        is_settled: Whether they replace it, by their date or their wording. If not, either side may be right.
    """

    source: CitedSource
    against: tuple[CitedSource, ...]
    is_settled: bool


def cite(
    summary: str, documents: Documents, *, nli_model: str | PathLike[str] | None = None, device: str = "auto"
) -> list[CitedSentence]:
    """Find the sources of each sentence of any summary, and check that they support it.

    Args:
        summary: The summary's text.
        documents: A text, a `Path` or a `Document`; a list of those about one story; or a mapping from names to those.
        nli_model: A hub name or a folder, in place of the default entailment model. It stays loaded.
        device: `auto`, `cpu`, `cuda` or `cuda:N`.

    Returns:
        One entry for each sentence, in order.

    Raises:
        InputError: The summary is no string, a document cannot be read, or a model cannot be had.

    Example:
        >>> (sentence,) = cite("The ferry sank.", {"ap": "The night ferry sank off Skarrow. All were saved."})
        >>> sentence.verdict, sentence.sources[0].name, sentence.sources[0].text
        ('supported', 'ap', 'The night ferry sank off Skarrow.')
    """
    if not isinstance(summary, str):
        raise InputError("The summary must be a string; for a Summary, give its `text`")
    cluster = as_cluster(documents)
    return citations(shared_checker(fspath(nli_model or CHECK_MODEL), device), summary, cluster, clean=True)


@once
def shared_checker(nli_model: str | None, device: str) -> "Checker":
    from bartgraphsumm.faithfulness.checker import Checker

    return Checker(nli_model, device)


def citations(checker: "Checker", summary: str, cluster: Cluster, clean: bool) -> list[CitedSentence]:
    texts = documents_read(cluster, clean)
    cited = _citing(cluster, texts)
    script = ScriptText(cluster.screenplay) if cluster.screenplay else None
    return [
        CitedSentence(
            each.text,
            each.verdict,
            cited(each.supports),
            each.probability,
            each.reason,
            script.scenes_at(support.start for support in each.supports) if script else (),
            cited(each.replaced_by),
            cited(each.disputed_by),
        )
        for each in checker.findings(checker.sources(list(texts.values())), summary)
    ]


def conflicts(checker: "Checker", cluster: Cluster, clean: bool) -> list[Conflict]:
    texts = documents_read(cluster, clean)
    cited = _citing(cluster, texts)
    found = checker.disagreements(checker.sources(list(texts.values())))
    return [Conflict(cited([each.sentence])[0], cited(each.against), each.is_settled) for each in found]


def _citing(
    cluster: Cluster, texts: Mapping[int, Document]
) -> Callable[[Iterable["Support"]], tuple[CitedSource, ...]]:
    """Leads from places in the `texts` that were read to those in the documents that were given."""
    numbers, names = list(texts), cluster.document_names or [cluster.id]
    origins = [Origin(cluster, number, text) for number, text in texts.items()]

    def source_of(support: "Support") -> CitedSource:
        name, origin = names[numbers[support.document]], origins[support.document]
        start, end = origin.alignment.stretch_for(support.start, support.end)
        location = asdict(origin.location_of(support.start, support.end))
        return CitedSource(name, start, end, origin.given.text[start:end], support.strength, **location)

    return lambda supports: tuple(map(source_of, supports))
