"""A triple for each clause: who, did what, to what."""

from collections.abc import Iterator

from graph_construction.annotations import Span, Triple
from graph_construction.english.parsing import Parse, Word
from graph_construction.english.phrases import follows_pause, joined, phrase, phrase_end, phrase_start, span
from graph_construction.lexicon import REPORTING_VERBS

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_OBJECTS = ("dobj", "attr", "acomp", "oprd", "dative", "xcomp", "ccomp")
_PREPOSITIONS = ("prep", "agent")
_ADJUNCTS = ("npadvmod", "advmod", "advcl")
_AUXILIARIES = ("aux", "auxpass", "neg")
_RELATIVE_PRONOUNS = ("who", "whom", "which", "that")
_NOT_CLAUSES = ("aux", "auxpass", "amod", "compound", "prep", "nmod")
_DENYING_VERBS = ("deny", "doubt", "dispute", "refute", "wonder", "ask", "wish", "pretend")
_CONDITIONS = ("if", "whether", "unless")


def clause_triples(parse: Parse, verb: Word) -> Iterator[Triple]:
    if verb.pos not in ("VERB", "AUX") or verb.dep in _NOT_CLAUSES or _is_not_asserted(verb):
        return
    if subject := _subject(parse, verb):
        for predicate, obj in _predications(parse, verb):
            yield Triple(subject, predicate, obj)


def _is_not_asserted(verb: Word) -> bool:
    """Whether a clause is only supposed or denied, as in "if he lied" and "she denied that he lied"."""
    while verb.dep == "conj" and verb.head and not verb.dependent(*SUBJECTS):
        verb = verb.head
    if any(mark.lower in _CONDITIONS for mark in verb.dependents("mark")):
        return True
    head = verb.head
    if head is None or verb.dep != "ccomp" or verb.index < head.index:
        return False
    return head.lemma in _DENYING_VERBS or head.dependent("neg") is not None


def _subject(parse: Parse, verb: Word) -> Span | None:
    word = subject_word(verb)
    if word is None:
        return None
    return _antecedent(parse, word, verb) if word in verb.ancestors() else phrase(parse, word)


def subject_word(verb: Word) -> Word | None:
    """The verb's own subject, or the one that the grammar lends it."""
    is_borrowing = False
    while True:
        own, head = verb.dependent(*SUBJECTS), verb.head
        if own:
            return _resolve_relative(own, verb)
        if verb.dependent("expl"):
            return verb.dependent("attr")
        if head is None:
            return None
        if verb.dep in ("acl", "relcl"):
            return None if any(aux.lower == "to" for aux in verb.dependents("aux")) else head
        is_participle = verb.dep == "advcl" and verb.tag in ("VBG", "VBN")
        if verb.dep == "xcomp" and is_borrowing:
            if head.dependent("dobj"):
                return head.dependent("dobj")
        elif verb.dep != "conj" and not is_participle:
            return None
        verb = head
        is_borrowing = True


def _resolve_relative(word: Word, verb: Word) -> Word | None:
    """For "who" or "which", the noun that its clause describes. Any other word stands for itself."""
    if word.lower not in _RELATIVE_PRONOUNS or word.tag == "DT":
        return word
    while verb.dep in ("conj", "ccomp") and verb.head:
        verb = verb.head
    return verb.head if verb.dep == "relcl" else None


def _antecedent(parse: Parse, noun: Word, clause: Word) -> Span:
    """A noun without the clause that describes it."""
    own = next(word for word in (clause, *clause.ancestors()) if word.head is noun)
    last = min(phrase_end(parse, noun, alone=True), max(own.first - 1, noun.index))
    while last > noun.index and parse.words[last].dep == "punct":
        last -= 1
    return span(parse, phrase_start(parse, noun), last)


def _predications(parse: Parse, verb: Word) -> Iterator[tuple[Span, Span]]:
    """Each predicate and object that the verb gives its subject."""
    words, last_verb = _verb_group(verb)
    quotation = next((child for child in verb.dependents("ccomp") if child.index < verb.index), None)
    if quotation and verb.lemma in REPORTING_VERBS:
        yield joined(words), span(parse, phrase_start(parse, quotation), quotation.last)
    elif verb.dep == "relcl" and verb.head and _lacks_object(verb, last_verb):
        yield joined(words), _antecedent(parse, verb.head, verb)
    elif complements := _complements(parse, verb, words, last_verb):
        yield from _with_complements(parse, words, complements)
    else:
        # "In 1990, he resigned" has no other object.
        for preposition in verb.dependents(*_PREPOSITIONS):
            yield from _with_complements(parse, words, [preposition])


def _complements(parse: Parse, verb: Word, verb_group: list[Word], last_verb: Word) -> list[Word]:
    """The heads of the phrases that follow the verb group, up to the first pause or aside."""
    is_existential = verb.dependent("expl") is not None
    complements: list[Word] = []
    for child in last_verb.dependents(*_OBJECTS, *_PREPOSITIONS, *_ADJUNCTS):
        # In "there is a problem", the problem is the subject.
        is_subject = is_existential and child.dep == "attr"
        if child.index < last_verb.index or child in verb_group or is_subject:
            continue
        if follows_pause(parse, child) and (complements or child.dep not in _OBJECTS):
            break
        complements.append(child)
        if phrase_end(parse, child) < child.last:
            break
    return complements


def _lacks_object(verb: Word, last_verb: Word) -> bool:
    """Whether a relative clause's object is the noun that it describes, as in "the book that she wrote"."""
    subject, obj = verb.dependent(*SUBJECTS), last_verb.dependent("dobj")
    if subject is None or subject.lower in _RELATIVE_PRONOUNS:
        return False
    if obj:
        return obj.lower in _RELATIVE_PRONOUNS
    return verb.first == subject.first and subject.dep == "nsubj" and not last_verb.dependent(*_OBJECTS, "prep")


def _verb_group(verb: Word) -> tuple[list[Word], Word]:
    """The words of "has not yet agreed to step down", and its last verb."""
    words = _inherited_auxiliaries(verb)
    while True:
        subject = verb.dependent(*SUBJECTS)
        opening = subject.index if subject and subject.index < verb.index else verb.first - 1
        for child in verb.children:
            is_inner_adverb = child.dep == "advmod" and child.tag == "RB" and opening < child.index < verb.index
            if child.dep in (*_AUXILIARIES, "prt") or is_inner_adverb:
                words.append(child)
        words.append(verb)
        complement = verb.dependent("xcomp")
        if not complement or complement.pos not in ("VERB", "AUX") or complement.first != verb.index + 1:
            break
        if not complement.dependent(*_OBJECTS, *_PREPOSITIONS):
            break
        verb = complement
    return sorted(words, key=lambda word: word.index), verb


def _inherited_auxiliaries(verb: Word) -> list[Word]:
    """The auxiliaries that a verb shares with an earlier one: in "did not eat or drink", drinking is denied too."""
    first = verb
    while first.dep == "conj" and first.head and not first.dependent(*SUBJECTS, "aux", "auxpass"):
        first = first.head
    if first is verb or first.tag != verb.tag:
        return []
    is_contrast = any(word.lower == "but" for word in (verb.head or verb).dependents("cc"))
    return [word for word in first.dependents(*_AUXILIARIES) if not (is_contrast and word.dep == "neg")]


def _with_complements(parse: Parse, words: list[Word], complements: list[Word]) -> Iterator[tuple[Span, Span]]:
    """A leading preposition joins the predicate, so that the object is a thing that other triples can share."""
    opening = complements[0]
    while opening.dep in _PREPOSITIONS or (opening.dep == "pcomp" and opening.pos == "ADP"):
        inner = opening.dependent("pobj", "pcomp", "prep")
        if inner is None or inner.index < opening.index:
            break
        words = [*words, *parse.words[opening.first : inner.first]]
        opening = inner
    if len(complements) == 1 and opening.pos in ("NOUN", "PROPN", "ADJ"):
        for each in opening.conjuncts():
            yield joined(words), phrase(parse, each, alone=True)
        return
    closing = complements[-1]
    end = closing.last if closing.dep == "ccomp" else phrase_end(parse, closing, alone=closing.pos == "VERB")
    start = opening.first if opening.dep == "advcl" else phrase_start(parse, opening)
    if start <= end and (opening.dep not in _PREPOSITIONS or end > start):
        yield joined(words), span(parse, start, end)
