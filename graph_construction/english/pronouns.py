"""A pronoun's antecedent: the best of the nearby mentions that agree with it, by a linear score."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from graph_construction.english.mentions import Entity, Mention
from graph_construction.english.parsing import Parse, Word
from graph_construction.english.verbs import SUBJECTS, subject_word
from graph_construction.lexicon import GENDERS, PRONOUNS

Features = dict[str, float]

_SENTENCES_BACK = {"male": 4, "female": 4, "thing": 1, "plural": 1}
_MENTIONS_BACK = 60
_MENTIONS_AHEAD = 11
_LEAST_CHANCE = 0.3
_BRACKET_REACH = 12
_TELLING_NEIGHBOURS = (",", "and", "'s", "(", ")", "that", "who", "as", "when", "with", "by", "of", "to")
_ROLES = {
    **dict.fromkeys(SUBJECTS, "subject"),
    **dict.fromkeys(("dobj", "dative"), "object"),
    **{dep: dep for dep in ("pobj", "poss", "attr", "appos", "conj")},
}


@cache
def shipped_weights() -> dict[str, float]:
    """The weight of each feature. The file also says what they were fitted on, and by which command."""
    stored = json.loads(Path(__file__).with_name("pronoun_weights.json").read_text(encoding="utf-8"))
    return dict(stored["weights"])


def choose(candidates: Sequence[tuple[Mention, Features]], weights: Mapping[str, float]) -> Mention | None:
    """The best mention of the entity whose mentions are likeliest together. None if no entity stands out."""
    odds = {
        mention: math.exp(sum(weights.get(name, 0) * value for name, value in features.items()))
        for mention, features in candidates
    }
    by_entity: dict[Entity, float] = defaultdict(float)
    for mention, value in odds.items():
        by_entity[mention.entity] += value
    if not odds or max(by_entity.values()) < _LEAST_CHANCE * sum(odds.values()):
        return None
    return max(odds, key=lambda mention: (by_entity[mention.entity], odds[mention]))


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
    if kind in GENDERS and entity.is_inanimate and not entity.is_person:
        return False
    if entity.kind:
        # An earlier pronoun may have been misread.
        return entity.kind == kind or (entity.is_kind_guessed and kind in GENDERS and mention.form == "name")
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
        flags += [_personhood(mention, pronoun), *_surface_flags(parse, mention, pronoun, place)]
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


def _surface_flags(parse: Parse, mention: Mention, pronoun: Word, place: str) -> list[str]:
    """What neighbouring words and the entity's other mentions tell, which a wrong parse does not spoil."""
    word, own_role = mention.head, _role(pronoun)
    before, after = _neighbour(parse, mention.first - 1, word), _neighbour(parse, mention.last + 1, word)
    flags = [
        f"follows {before}",
        f"precedes {after}",
        f"{place} for {own_role}",
        f"{place} for a pronoun after {_neighbour(parse, pronoun.index - 1, pronoun)}",
        f"{_role(word)} for a pronoun after {_neighbour(parse, pronoun.index - 1, pronoun)}",
        f"label {word.entity or 'none'}",
    ]
    if word.head:
        flags.append(f"{place}: {_role(word)} under {word.head.dep}")
    others = [each for each in mention.entity.mentions if each is not mention]
    for other in others:
        gap = pronoun.sentence - other.head.sentence
        if other.head.index > pronoun.index:
            flags.append(f"named again {'in this sentence' if gap == 0 else 'later'}")
        elif gap <= 1:
            flags.append(f"also a {other.form} as {_role(other.head)} {gap} back")
    if place == "within":
        between = parse.words[mention.last + 1 : pronoun.index]
        flags.append(f"{min(sum(each.pos == 'VERB' for each in between), 3)} verbs before {own_role}")
        if any(each.dep in SUBJECTS and each.pos == "PROPN" for each in between):
            flags.append(f"another subject before {own_role}")
        elif word.dep in SUBJECTS:
            flags.append(f"last subject before {own_role}")
    opening = [each.text for each in parse.words[max(0, word.index - _BRACKET_REACH) : word.index] if each.text in "()"]
    if opening[-1:] == ["("]:
        flags.append("within brackets")
    return flags


def _neighbour(parse: Parse, index: int, word: Word) -> str:
    """The class of the word at `index`, if it is in this word's sentence."""
    if not 0 <= index < len(parse.words) or parse.words[index].sentence != word.sentence:
        return "the edge"
    other = parse.words[index]
    return other.lower if other.lower in _TELLING_NEIGHBOURS else other.pos


def _personhood(mention: Mention, pronoun: Word) -> str:
    """How sure it is that a mention can be this "he" or "she"."""
    entity = mention.entity
    if entity.kind and entity.kind != PRONOUNS[pronoun.lower]:
        return "guessed otherwise"
    if entity.kind:
        return "guessed gender" if entity.is_kind_guessed else "known gender"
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
