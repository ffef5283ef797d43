"""A pronoun's antecedent: the best of the nearby mentions that agree with it, by a linear score."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from graph_construction.english.clauses import SUBJECTS, subject_word
from graph_construction.english.mentions import Mention
from graph_construction.english.parsing import Parse, Word
from graph_construction.lexicon import GENDERS, PRONOUNS

Features = dict[str, float]

_SENTENCES_BACK = {"male": 4, "female": 4, "thing": 1, "plural": 1}
_MENTIONS_BACK = 60
_MENTIONS_AHEAD = 11
_ROLES = {
    **dict.fromkeys(SUBJECTS, "subject"),
    **dict.fromkeys(("dobj", "dative"), "object"),
    **{dep: dep for dep in ("pobj", "poss", "attr", "appos", "conj")},
}


@cache
def shipped_weights() -> dict[str, float]:
    """The weight of each feature. The file also says what they were fitted on, and by which command."""
    stored = json.loads(files(__package__).joinpath("pronoun_weights.json").read_text(encoding="utf-8"))
    return dict(stored["weights"])


def choose(candidates: Sequence[tuple[Mention, Features]], weights: Mapping[str, float]) -> Mention | None:
    def score(candidate: tuple[Mention, Features]) -> float:
        return sum(weights.get(name, 0) * value for name, value in candidate[1].items())

    return max(candidates, key=score)[0] if candidates else None


def candidates_for(parse: Parse, mentions: Sequence[Mention], at: int) -> list[tuple[Mention, Features]]:
    """The mentions that the pronoun `mentions[at]` may refer to, each with its features."""
    pronoun = mentions[at].head
    kind = PRONOUNS[pronoun.lower]
    if kind not in _SENTENCES_BACK or (kind == "thing" and _refers_to_nothing(pronoun)):
        return []
    earlier = [
        mention
        for mention in reversed(mentions[max(0, at - _MENTIONS_BACK) : at])
        if pronoun.sentence - mention.head.sentence <= _SENTENCES_BACK[kind] and _agrees(mention, kind)
    ]
    ranked = list(enumerate(earlier))
    # A person may be named only afterwards: "In her speech, Lee said".
    if kind in GENDERS:
        later = [
            mention
            for mention in mentions[at + 1 : at + 1 + _MENTIONS_AHEAD]
            if mention.head.sentence == pronoun.sentence and mention.form == "name" and _agrees(mention, kind)
        ]
        ranked += enumerate(later)
    return [(mention, _features(parse, mention, pronoun, rank)) for rank, mention in ranked]


def _refers_to_nothing(pronoun: Word) -> bool:
    """Whether "it" only fills the subject's place, as in "it is clear that" and "it seems"."""
    verb = pronoun.head
    if verb is None or pronoun.dep not in SUBJECTS:
        return False
    if verb.lemma in ("seem", "appear", "rain", "snow", "happen", "turn", "take"):
        return True
    if verb.lemma == "be" and not verb.dependent("prep"):
        return True
    return pronoun.dep == "nsubjpass" and verb.dependent("ccomp") is not None


def _agrees(mention: Mention, kind: str) -> bool:
    entity = mention.entity
    if entity.kind:
        return entity.kind == kind
    if kind == "plural":
        return mention.head.tag == "NNPS"
    if kind == "thing":
        return not entity.is_person
    return entity.is_person or mention.form == "name"


def _features(parse: Parse, mention: Mention, pronoun: Word, rank: int) -> Features:
    word, entity = mention.head, mention.entity
    distance = min(pronoun.sentence - word.sentence, 3)
    role, own_role = _role(word), _role(pronoun)
    place = _place(word, pronoun)
    flags = [
        f"sentences back: {distance}",
        f"{place}: {role}",
        f"{place}: {role} for {own_role}",
        f"{place}: {mention.form}",
        *_syntax_flags(word, pronoun, place),
    ]
    if PRONOUNS[pronoun.lower] in GENDERS:
        flags.append(_personhood(mention))
    if mention.form == "name":
        flags.append("one-word name" if len(mention.name) == 1 else "full name")
    if word.head and word.dep == "pobj" and word.head.lower in ("by", "of", "with", "to", "in", "for"):
        flags.append(f"object of {word.head.lower}")
    if word.dependent("appos", "relcl"):
        flags.append("described")
    if word.dependent("conj"):
        flags.append("heads a list")
    if word.dependent("det") and mention.form == "name":
        flags.append("name with an article")
    if parse.lower_at(mention.first - 1) in ("(", "``", "“"):
        flags.append("bracketed")
    return dict.fromkeys(flags, 1.0) | {
        f"{place}: log rank": math.log1p(rank),
        f"{place}: log words between": math.log(abs(pronoun.index - word.index) + 1),
        "log depth": math.log1p(sum(1 for _ in word.ancestors())),
        "log mentions": math.log(len(entity.mentions)),
        "had a pronoun": float(entity.pronoun_count > 0),
    }


def _place(word: Word, pronoun: Word) -> str:
    """Where a word stands: `after` the pronoun, earlier `within` its sentence, or `before` that sentence."""
    if word.index > pronoun.index:
        return "after"
    return "within" if word.sentence == pronoun.sentence else "before"


def _personhood(mention: Mention) -> str:
    """How sure it is that a mention can be a "he" or a "she"."""
    if mention.entity.kind:
        return "known gender"
    if mention.entity.is_person:
        return "person"
    return f"tagged {mention.head.entity or 'nothing'}"


def _role(word: Word) -> str:
    # A name in apposition plays the part of the noun that it follows: "her father, John, said".
    if word.dep == "appos" and word.head and word.head.pos == "NOUN":
        word = word.head
    return _ROLES.get(word.dep, "other")


def _syntax_flags(word: Word, pronoun: Word, place: str) -> list[str]:
    """What binding theory says of the pair."""
    anchor = word.head if word.dep == "appos" and word.head else word
    flags = []
    if anchor.dep in SUBJECTS and anchor.head and anchor.head.head is None:
        flags.append(f"{place}: main subject")
    if word.sentence != pronoun.sentence:
        return flags
    ancestors = list(pronoun.ancestors())
    verbs = [ancestor for ancestor in ancestors if ancestor.pos in ("VERB", "AUX")]
    subjects_or_none = [subject_word(verb) or verb.dependent(*SUBJECTS) for verb in verbs]
    subjects = [subject for subject in subjects_or_none if subject]
    role = "reflexive" if pronoun.lower.endswith(("self", "selves")) else _role(pronoun)
    if anchor in subjects:
        flags.append(f"{'nearest' if anchor is subjects[0] else 'higher'} subject of {role}")
    if anchor in ancestors:
        flags.append("contains the pronoun")
    if any(ancestor is pronoun.head for ancestor in word.ancestors()):
        flags.append(f"{place}: under the head of {role}")
    if pronoun.head and pronoun.head.dep == "conj" and pronoun.head.head is anchor:
        flags.append("coordinated with the pronoun's noun")
    return flags
