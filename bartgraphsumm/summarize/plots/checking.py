"""Each written clause is held to the scene that it tells. Where one fails, the script's own sentence stands in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bartgraphsumm.faithfulness.checker import Checker
from bartgraphsumm.faithfulness.revising import Checked, Draft, Passage, text_of
from bartgraphsumm.screenplay.alignment import Link
from bartgraphsumm.screenplay.highlights import Highlights
from bartgraphsumm.screenplay.story import retold_sentences, terms_of
from bartgraphsumm.summarize.plots.pronouns import Pronouns
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.lexicon import REPORTING_FORMS, VOICE_PRONOUNS, any_of
from bartgraphsumm_english.quotations import ends_in_quotation, narration_of
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.words import count_words

# False sentences mostly join words from far apart, so a clause has to find its own in a few statements of one scene.
# The two bounds were chosen on 120 clauses about validation scripts.
_WINDOW = 4
_LEAST_HELD = 0.55
_LEAST_PROBABILITY = 0.6
_REPORTS = re.compile(any_of(REPORTING_FORMS | {"reveals", "confesses", "accuses", "promises"}))
_VOICE = re.compile(any_of({"I", *VOICE_PRONOUNS}))
# The comma of a list, as in "Ann, Tom, and Eve", ends no clause.
_ENDS_IN_LIST = re.compile(r"[A-Z]\w+, [A-Z][\w ]{1,20}$")
# Lines of these kinds are stage directions, and tell no event.
_RUN_ON = re.compile(r",[^,]*,|[;:]|[a-z] (?:He|She|The|As|And|They)\b")
_NAME_WITHOUT_VERB = re.compile(r"^\S+(?: [A-Z]\S*)?(?:,| \w+ing\b)")
_GESTURE = re.compile(
    r"\b(?:look|glance|smile|stare|nod|turn|regard|watch|gaze|grin|shrug|sigh|eye|laugh|pause)(?:e?s|ing)?\b"
)
_BREAKS_OFF = re.compile(r"\b(?:and|as|but|the|an?|when|because)\W+$|\b(?:to|into|toward)\.$")
# Such as "Susan, 30."
_BARE_INTRODUCTION = re.compile(r"^\S+(?: \S+)?, \d+\W+$")
_FEWEST_WORDS = 14
_ACTION_WORDS = range(7, 31)
_QUOTED_WORDS = range(6, 26)
_LEAST_SHARED = 3


class Mender:
    """Mends the sequences of one plot, in order. A passage's origin is the number of the statement that it tells."""

    def __init__(self, highlights: Highlights, checker: Checker) -> None:
        self._highlights = highlights
        self._statements = highlights.story.statements
        self._checker = checker
        self._draft = Draft[int]()
        self._pronouns = Pronouns(highlights.story)
        cast = highlights.story.cast
        self._names = tuple(name for each in cast if each.is_named for name in (each.name, each.full_name))

    def mended(self, text: str, read: Sequence[int]) -> list[str]:
        """Sentences about one sequence, in order, from the text that was written of the statements `read`."""
        passages = self._draft.revise(self._checked(text, read))
        for number in sorted(read, key=lambda number: -self._highlights.chances[number]):
            if count_words(text_of(passages)) >= _FEWEST_WORDS:
                break
            plain = Passage(self._plain(number), number)
            if plain.text and all(each.origin != number for each in passages) and self._draft.add(plain):
                passages.append(plain)
        passages.sort(key=lambda passage: passage.origin)
        return [sentence for passage in passages for sentence in split_sentences(passage.text)]

    def _checked(self, text: str, read: Sequence[int]) -> Iterator[Checked[int]]:
        """Each sentence whole if all its clauses hold, and else clause by clause."""
        sentences = [
            (each, [self._closest(clause, read) for clause in self._clauses(each)]) for each in retold_sentences(text)
        ]
        sound = [link for _, links in sentences for link in links if self._holds(link)]
        told = {link.supports[0] for link in sound}
        for sentence, links in sentences:
            if all(link in sound for link in links):
                yield Checked(Passage(sentence, links[0].supports[0]), is_sound=True)
                continue
            for link in links:
                number = link.supports[0] if link.supports else read[0]
                needs_stand_in = link.supports and number not in told
                own = (self._plain(number) or self._quoted(number, link.sentence)) if needs_stand_in else ""
                yield Checked(Passage(link.sentence, number), link in sound, [Passage(own, number)] if own else [])

    def _clauses(self, sentence: str) -> list[str]:
        """A sentence's clauses. It is parted at each ", and" that a name follows."""
        clauses, start = [], 0
        for match in re.finditer(r", (?:and|but) ", sentence):
            before = sentence[start : match.start()]
            is_outside = not ends_in_quotation(before) and not _ENDS_IN_LIST.search(before)
            if is_outside and sentence.startswith(self._names, match.end()):
                clauses.append(f"{before}.")
                start = match.end()
        return [*clauses, sentence[start:]]

    def _closest(self, clause: str, read: Sequence[int]) -> Link:
        links = []
        for at, first in enumerate(read):
            scene = self._statements[first].scene
            window = [number for number in read[at : at + _WINDOW] if self._statements[number].scene == scene]
            links.append(self._highlights.words.link(clause, window))
        return max(links, key=lambda link: link.held)

    def _holds(self, link: Link) -> bool:
        if link.held < _LEAST_HELD or _is_broken(link.sentence) or self._has_wrong_speaker(link):
            return False
        if not self._pronouns.fit(link.sentence, [self._statements[number] for number in link.supports]):
            return False
        sources = self._checker.sources([Document(self._highlights.prose(sorted(link.supports)))])
        findings = self._checker.findings(sources, link.sentence, wary=True)
        return all(
            each.verdict in (None, "supported") and (each.probability is None or each.probability >= _LEAST_PROBABILITY)
            for each in findings
        )

    def _has_wrong_speaker(self, link: Link) -> bool:
        """An entailment model hardly notices who spoke, or that someone is said to tell himself."""
        speaker = self._statements[link.supports[0]].speaker
        report = _REPORTS.search(link.sentence)
        if not (speaker and report):
            return False
        subject, rest = link.sentence[: report.start()], link.sentence[report.end() :]
        return not terms_of(speaker) & terms_of(subject) or rest.startswith(f" {speaker} ")

    def _plain(self, number: int) -> str:
        """The statement, if it is action that opens with a character and so stands alone."""
        statement = self._statements[number]
        stands_alone = not statement.speaker and statement.words.startswith(self._names)
        is_event = count_words(statement.words) in _ACTION_WORDS and not _is_direction(statement.words)
        return statement.words if stands_alone and is_event and not _is_broken(statement.words) else ""

    def _quoted(self, number: int, clause: str) -> str:
        """Of a speech, the sentence that the clause was most likely made from, with its speaker."""
        statement, terms = self._statements[number], terms_of(clause)
        if not statement.speaker:
            return ""
        best = max(split_sentences(statement.words), key=lambda sentence: len(terms & terms_of(sentence)))
        is_telling = count_words(best) in _QUOTED_WORDS and len(terms & terms_of(best)) >= _LEAST_SHARED
        return replace(statement, words=best).text if is_telling and not _is_broken(best) else ""


def _is_direction(text: str) -> bool:
    return text.endswith("!") or any(rule.search(text) for rule in (_RUN_ON, _NAME_WITHOUT_VERB, _GESTURE))


def _is_broken(text: str) -> bool:
    keeps_speakers_voice = _VOICE.search(narration_of(text))
    return bool(keeps_speakers_voice or _BREAKS_OFF.search(text) or _BARE_INTRODUCTION.search(text))
