"""Each written sentence is held to the scenes that its writer read. Where none holds up, the script's own stands in."""

from collections.abc import Sequence

from bartgraphsumm.faithfulness.checker import Checker
from bartgraphsumm.screenplay.highlights import Highlights
from bartgraphsumm.screenplay.story import retold_sentences
from bartgraphsumm.text.prose import count_words

_PLAIN_WORDS = range(7, 36)


def sound_sentences(texts: Sequence[str], highlights: Highlights, read: Sequence[int], checker: Checker) -> list[str]:
    """Those of the best text that the statements `read` support, or else one sentence of their action."""
    sources = checker.sources([highlights.prose(read)], is_screenplay=True)
    findings = checker.findings(sources, " ".join(retold_sentences(texts[0]))) if texts else []
    sound = [each.text for each in findings if each.verdict in ("supported", None) and each.supports and not each.marks]
    return sound or _stand_in(highlights, read)


def _stand_in(highlights: Highlights, read: Sequence[int]) -> list[str]:
    """The best sentence of action that opens with a character, and so stands alone."""
    statements = highlights.story.statements
    names = tuple(f"{character.name} " for character in highlights.story.cast if character.is_named)
    for number in sorted(read, key=lambda number: -highlights.chances[number]):
        statement = statements[number]
        if not statement.speaker and statement.words.startswith(names) and count_words(statement.words) in _PLAIN_WORDS:
            return [statement.words]
    return []
