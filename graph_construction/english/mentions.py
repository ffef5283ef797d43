"""The names, nouns and pronouns that can refer to something, and the entities that gather them."""

from dataclasses import dataclass, field

from graph_construction.english.parsing import Parse, Word
from graph_construction.english.phrases import phrase_start
from graph_construction.lexicon import FEMALE_NOUNS, MALE_NOUNS, PERSON_NOUNS, PRONOUNS, TITLES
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
    """`form` is name, noun or pronoun."""

    head: Word
    first: int
    last: int
    form: str
    name: Name = ()
    entity: Entity = field(default_factory=Entity, repr=False)

    def join(self, entity: Entity) -> None:
        own, self.entity = self.entity, entity
        entity.mentions.append(self)
        entity.kind = entity.kind or own.kind
        entity.is_person |= own.is_person
        entity.descriptions |= own.descriptions
        entity.pronoun_count += self.form == "pronoun"


def find_mentions(parse: Parse) -> list[Mention]:
    """In order, each in an entity of its own."""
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
        return Mention(word, word.index, word.index, "pronoun", entity=Entity(kind=kind, is_person="male" in kind))
    is_name = word.pos == "PROPN" or (word.entity == "PERSON" and word.text[0].isupper())
    # The tagger takes "the WHO" for a pronoun.
    is_name |= word.pos == "PRON" and word.text.isupper() and parse.lower_at(word.index - 1) == "the"
    if word.entity in _NOT_THINGS or not (is_name or word.pos == "NOUN"):
        return None
    if word.dep in _NAME_PARTS and word.head and word.head.index > word.index:
        return None
    return _name(parse, word) if is_name else _noun(parse, word)


def _name(parse: Parse, word: Word) -> Mention:
    words = parse.words
    first = last = word.index
    if word.entity:
        while first and not words[first].starts_entity:
            first -= 1
        while last + 1 < len(words) and words[last + 1].entity == word.entity and not words[last + 1].starts_entity:
            last += 1
        last -= last > word.index and words[last].tag == "POS"
    else:
        while first > word.first and words[first - 1].pos == "PROPN" and words[first - 1].dep in _NAME_PARTS:
            first -= 1
    descriptions = _descriptions(word) | {each.lower for each in words[word.first : first] if each.head is word}
    while first > word.first and words[first - 1].lower.rstrip(".") in TITLES:
        first -= 1
    titled = words_of(parse.slice(first, last))
    name = bare_name(titled)
    is_person = word.entity == "PERSON" or (word.entity != "ORG" and len(titled) > 1 and titled[0] in TITLES)
    kind = _gender(descriptions) or (gender_of(titled) if is_person or len(name) <= 2 else None)
    if not is_person and word.entity in ("GPE", "LOC", "FAC"):
        kind = None
    return Mention(
        word, first, last, "name", name, Entity([], kind, is_person, descriptions | set(titled[:-1]) & TITLES)
    )


def _noun(parse: Parse, word: Word) -> Mention:
    is_plural = word.tag == "NNS"
    is_person = not is_plural and (word.lower in PERSON_NOUNS or word.lower.endswith(("man", "ist", "old")))
    kind = "plural" if is_plural else _gender({word.lower})
    return Mention(word, phrase_start(parse, word), word.index, "noun", (), Entity([], kind, is_person, {word.lower}))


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
    return None if is_male == is_female else "male" if is_male else "female"
