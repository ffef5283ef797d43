"""The names, nouns and pronouns that can refer to something, and the entities that gather them."""

from dataclasses import dataclass, field

from graph_construction.english.parsing import Parse, Word
from graph_construction.english.phrases import phrase_start
from graph_construction.lexicon import FEMALE_NOUNS, GENDERS, MALE_NOUNS, PERSON_NOUNS, PRONOUNS, TITLES
from graph_construction.names import Name, bare_name, gender_of, words_of

_NOT_THINGS = ("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL")
_NAME_PARTS = ("compound", "nmod", "flat")


@dataclass(eq=False)
class Entity:
    """`kind` is the class of the pronouns that refer to it, once that is known."""

    mentions: list["Mention"] = field(default_factory=list)
    kind: str | None = None
    is_person: bool = False
    descriptions: set[str] = field(default_factory=set)
    pronoun_count: int = 0


@dataclass(eq=False)
class Mention:
    """Words `first` to `last`, which refer to something. `form` is name, noun or pronoun."""

    head: Word
    first: int
    last: int
    form: str
    name: Name = ()
    entity: Entity = field(default_factory=Entity, repr=False)

    def join(self, entity: Entity) -> None:
        """Become a mention of `entity`, which learns what was known of this one."""
        own = self.entity
        self.entity = entity
        entity.mentions.append(self)
        entity.kind = entity.kind or own.kind
        entity.is_person = entity.is_person or own.is_person
        entity.descriptions.update(own.descriptions)
        if self.form == "pronoun":
            entity.pronoun_count += 1


def find_mentions(parse: Parse) -> list[Mention]:
    """The document's mentions in order, each in an entity of its own."""
    mentions: list[Mention] = []
    for word in parse.words:
        if mentions and mentions[-1].form == "name" and word.index <= mentions[-1].last:
            continue
        if mention := _mention(parse, word):
            mention.entity.mentions.append(mention)
            mentions.append(mention)
    return mentions


def _mention(parse: Parse, word: Word) -> Mention | None:
    if word.lower in PRONOUNS and word.pos != "PROPN" and word.text not in ("US", "IT"):
        kind = PRONOUNS[word.lower]
        return Mention(word, word.index, word.index, "pronoun", entity=Entity(kind=kind, is_person=kind in GENDERS))
    # The tagger takes "the WHO" for a pronoun.
    is_acronym = word.pos == "PRON" and word.text.isupper() and parse.lower_at(word.index - 1) == "the"
    is_name = word.pos == "PROPN" or (word.entity == "PERSON" and word.text[0].isupper()) or is_acronym
    if word.entity in _NOT_THINGS or not (is_name or word.pos == "NOUN"):
        return None
    if word.dep in _NAME_PARTS and word.head and word.head.index > word.index:
        return None
    return _name(parse, word) if is_name else _noun(parse, word)


def _name(parse: Parse, word: Word) -> Mention:
    words = parse.words
    first, last = _name_extent(words, word)
    modifiers = {before.lower for before in words[word.first : first] if before.head is word}
    descriptions = _descriptions(word) | modifiers
    while first > word.first and words[first - 1].lower.rstrip(".") in TITLES:
        first -= 1
    titled = words_of(parse.slice(first, last))
    name = bare_name(titled)
    is_person = word.entity == "PERSON" or (word.entity != "ORG" and len(titled) > 1 and titled[0] in TITLES)

    kind = None
    is_place = not is_person and word.entity in ("GPE", "LOC", "FAC")
    if not is_place:
        kind = _gender(descriptions)
        if kind is None and (is_person or len(name) <= 2):
            kind = gender_of(titled)
    titles = set(titled[:-1]) & TITLES
    entity = Entity(kind=kind, is_person=is_person, descriptions=descriptions | titles)
    return Mention(word, first, last, "name", name, entity)


def _name_extent(words: list[Word], word: Word) -> tuple[int, int]:
    """The first and last index of the named entity around a word, or else of the proper nouns that it ends."""
    first = last = word.index
    if not word.entity:
        while first > word.first and words[first - 1].pos == "PROPN" and words[first - 1].dep in _NAME_PARTS:
            first -= 1
        return first, last
    while first > 0 and not words[first].starts_entity:
        first -= 1
    while last + 1 < len(words) and words[last + 1].entity == word.entity and not words[last + 1].starts_entity:
        last += 1
    # A possessive ending is no part of the name.
    if last > word.index and words[last].tag == "POS":
        last -= 1
    return first, last


def _noun(parse: Parse, word: Word) -> Mention:
    is_plural = word.tag == "NNS"
    is_person = not is_plural and (word.lower in PERSON_NOUNS or word.lower.endswith(("man", "ist", "old")))
    kind = "plural" if is_plural else _gender({word.lower})
    entity = Entity(kind=kind, is_person=is_person, descriptions={word.lower})
    return Mention(word, phrase_start(parse, word), word.index, "noun", entity=entity)


def _descriptions(word: Word) -> set[str]:
    """The nouns that the sentence calls this name: by apposition, or after "is"."""
    nouns = word.dependents("appos")
    if word.head and word.dep == "appos":
        nouns.append(word.head)
    elif word.head and word.dep == "nsubj" and word.head.lemma == "be":
        nouns += word.head.dependents("attr")
    return {noun.lower for noun in nouns if noun.tag == "NN"}


def _gender(nouns: set[str]) -> str | None:
    is_male, is_female = bool(nouns & MALE_NOUNS), bool(nouns & FEMALE_NOUNS)
    if is_male == is_female:
        return None
    return "male" if is_male else "female"
