"""Whether a sentence can be understood without the one before it."""

import re

from bartgraphsumm_english.lexicon import GENDERED_PRONOUNS, MONTHS, PERSON_NOUNS, WEEKDAYS, any_of, taking_back
from bartgraphsumm_english.names import names_in
from bartgraphsumm_english.quotations import narration_of
from bartgraphsumm_english.words import count_words, words_of

# The fewest words around a quotation that can say who speaks.
_ATTRIBUTION_WORDS = 2
_HE_OR_SHE = re.compile(any_of(GENDERED_PRONOUNS), re.IGNORECASE)
_THEY_OR_IT_SPEAKS = re.compile(r'",? (?:they|it) \w')
_POINTS_BACK = re.compile(
    r"""\W*(?:(?:but|and|yet|so|now|then|still|however),?\ )?
    (?: they | their | its? | this | these | those | such | that | both | neither | others | another
      | instead | otherwise | thus | the\ (?:latter|other|same)
      | (?:some|many|most|all|one|none|each)\ of\ (?:them|those|these) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# A time, the document itself, and the empty "it" of "It is unclear why" or "It is likely that".
_SEEMS_TO_POINT_BACK = re.compile(
    r"""\W*(?:(?:but|and|yet),?\ )?
    (?: this\ (?:week|month|year|morning|summer|fall|winter|spring)
      | this\ (?:report|paper|study|review|inquiry|audit|committee)
      | it(?:['’]s|\ is|\ was)\ (?:not\ (?:\w+\ )?clear | unclear | unknown | (?!an?\ |the)(?:\w+\ ){1,2}that) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# As in "We have turned it down", where no noun comes before the pronoun, and not "I would like it if you came".
_OBJECT_POINTS_BACK = re.compile(
    r"""\W*(?:\w+,?\ )?(?:I|we|you|please)(?:['’]\w+)?(?:\ (?!(?:an?|the|my|our|your|make|made)\b)[a-z'’]+){1,4}
    \ (?: them\b | it(?!['’]|\ (?:is|was|will|would|if|when|that|\w+\ (?:to|that))\b)\b
        | (?:both|this|that|these|those|so)(?=[.,!?]|\ (?:by|before|on|in|with)\b) )""",
    re.IGNORECASE | re.VERBOSE,
)
# Capitalized, at least where they open a sentence, and nobody's name.
_TIMES = frozenset((*MONTHS, *WEEKDAYS, "today", "yesterday", "last", "later", "earlier", "once", "meanwhile"))
# As in "That is not true.", "They did not." and "The motion was defeated."
_VERDICT = re.compile(
    r"""(?:(?:but|however|in\ fact|sadly),?\ )?
    (?: (?:it|that|this|they|he|she|we|(?:the|this|that)\ (?:claim|motion|proposal|request|report|rumou?r))
        (?:['’]s|\ (?:is|was|are|were|has|have|had|do|does|did|will|wo|failed))
      | (?:not\ (?:so|true|yet)|no|wrong|false|rejected|refused|denied|defeated)[.!] )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_VERDICT = 6
_DENIAL = re.compile(
    r"""(?:but\ )?(?:it|that|this)(?:['’]s|\ is|\ was)\ (?:\w+\ )?(?:untrue|false|not\ (?:true|the\ case))\b(?!\ that)
    | (?:sorry,\ )?I\ (?:meant|was\ wrong|disagree)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# With a comma, it has a main clause of its own.
_PROVISO = re.compile(
    r"(?:but |that is, )?(?:(?:only|not) (?:if|when|once|until)|(?<=, )if|unless|except)\b[^,]*$", re.IGNORECASE
)
_CONNECTIVE = re.compile(
    r"""(?: (?:But|And|Yet),? (?!\ (?:another|so|yet)\b)
          | (?:However|Still|So|Also|Meanwhile|Moreover|Furthermore|Indeed|Nevertheless|Nonetheless|Additionally|Plus
              |In\ addition|In\ fact|Of\ course|For\ example|For\ instance), )\ (?=\w)""",
    re.VERBOSE,
)


def leans_back(sentence: str) -> bool:
    """Whether its speaker, or what its pronoun stands for, is in an earlier sentence.

    Example:
        >>> leans_back("'We will rebuild,' she said."), leans_back("Reid said that she would rebuild.")
        (True, False)
    """
    narration = narration_of(sentence)
    if len(words_of(narration)) < _ATTRIBUTION_WORDS or _THEY_OR_IT_SPEAKS.search(narration):
        return True
    if _POINTS_BACK.match(narration) and not _SEEMS_TO_POINT_BACK.match(narration):
        return True
    pronoun = _HE_OR_SHE.search(narration)
    return pronoun is not None and not _mentions_someone(narration[: pronoun.start()])


def object_leans_back(sentence: str) -> bool:
    """Whether what its writer does, or asks for, is done to something that an earlier sentence names."""
    return bool(_OBJECT_POINTS_BACK.match(sentence))


def takes_back_previous(sentence: str) -> bool:
    """Whether it does no more than deny, reject or limit the sentence before, which would mislead without it."""
    is_verdict = _VERDICT.match(sentence) and count_words(sentence) <= _LONGEST_VERDICT and taking_back(sentence)
    return bool(is_verdict or _DENIAL.match(sentence) or _PROVISO.match(sentence))


def without_connective(sentence: str) -> str:
    """The sentence without an opening "But" or "However,", which would answer whatever now comes before it."""
    connective = _CONNECTIVE.match(sentence)
    if not connective:
        return sentence
    rest = sentence[connective.end() :]
    # A name such as "iPhone" stays as it is.
    return rest[0].upper() + rest[1:] if rest.split()[0].islower() else rest


def _mentions_someone(text: str) -> bool:
    has_name = any(not _TIMES.issuperset(words_of(name.text)) for name in names_in(text))
    return has_name or not PERSON_NOUNS.isdisjoint(words_of(text))
