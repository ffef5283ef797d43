"""Speech that was written down without full stops, cut where a sentence is likeliest to start."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, takewhile

from bartgraphsumm_english.lexicon import (
    CLAUSE_WORDS,
    DETERMINERS,
    POSSESSIVES,
    PREPOSITIONS,
    condition_in,
    has_negation,
)
from bartgraphsumm_english.small_talk import COURTESY, chat_terms_in
from bartgraphsumm_english.terms import term_of

_WORD = re.compile(r"\S{1,200}")
_FEWEST_WORDS = 8
_FEWEST_WORDS_BEFORE_TURN = 4
_MOST_WORDS = 30
# A sentence's verb comes within so many words of its start.
_REACH = 8

# These turn to something else, and so end even a piece of a few words.
_TURNS = frozenset(("okay", "ok", "alright", "anyway", "listen"))
_ANNOUNCEMENT = re.compile(r"(?:so |well |now )?(?:today|in this \w+) (?:i|we)\b")
_FRESH_STARTS = _TURNS | {"hello", "hi", "hey", "thanks", "sorry", "please"}
_LINKS = frozenset(("so", "now", "but", "next", "finally", "however", "instead", "remember"))
_TIMES = frozenset(("time", "morning", "afternoon", "evening", "week", "month", "year"))
_SUBJECTS = frozenset(("i", "we", "you", "he", "she", "they", "it", "there", "this", "that", "let"))
_CONJUNCTIONS = frozenset(("if", "because", "when", "while", "whether", "what", "how", "why"))
_VERBS = CLAUSE_WORDS - _CONJUNCTIONS - {"be", "been", "being"}
_VERBS_BEFORE_CLAUSE = ("say", "said", "says", "think", "hope", "believe", "know", "mean", "means")
_LEADING_ON = frozenset(("and", "or", "than", "where", "today", "very", "really", *_VERBS_BEFORE_CLAUSE)).union(
    CLAUSE_WORDS, DETERMINERS, POSSESSIVES, PREPOSITIONS, _FRESH_STARTS, _LINKS, _SUBJECTS - {"it", "you", "there"}
)


def piece_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Offsets of pieces of up to 30 words. None ends just after a negation or just before a condition, if it can."""
    found = list(_WORD.finditer(text, start, end))
    words = [word[0].lower() for word in found]
    courtesies, chat = _courtesies_in(words), chat_terms_in(text[start:end])
    first = 0
    while first < len(words):
        cuts = range(first + _FEWEST_WORDS_BEFORE_TURN, min(first + _MOST_WORDS, len(words) - 1) + 1)
        scores = {
            at: _likeness_to_start(words, at, courtesies)
            for at in cuts
            if at - first >= _FEWEST_WORDS or _is_turn(words, at) or courtesies.get(at) == at
        }
        if len(words) - first <= _MOST_WORDS:
            # What is left may stay whole, unless a sentence plainly starts in it.
            scores[len(words)] = 2.5
        cut = max(scores, key=lambda at: (scores[at], -at if scores[at] > 0 else at))
        idle = [at for at in range(first, cut) if at in courtesies or term_of(words[at]) in chat]
        is_chatty = len(idle) > 1 or any(at in courtesies for at in idle)
        if is_chatty and not has_negation(" ".join(words[first : idle[-1]])):
            cut = _start_after_small_talk(words, range(idle[-1] + 1, cut - _FEWEST_WORDS_BEFORE_TURN)) or cut
        # An endless word, which is found in parts, ends a piece with each of them.
        cut = next((at for at in range(first + 1, cut) if found[at].start() == found[at - 1].end()), cut)
        yield found[first].start(), found[cut - 1].end()
        first = cut


def _is_turn(words: Sequence[str], at: int) -> bool:
    return words[at] in _TURNS or bool(_ANNOUNCEMENT.match(" ".join(words[at : at + 5])))


def _courtesies_in(words: Sequence[str]) -> dict[int, int]:
    """From the number of each word of a phrase such as "see you" to the number of the phrase's first word."""
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    phrases = ((bisect_left(starts, offset) for offset in each.span()) for each in COURTESY.finditer(" ".join(words)))
    return {at: first for first, end in phrases for at in range(first, end)}


def _start_after_small_talk(words: Sequence[str], rest: range) -> int | None:
    """Where a statement starts in the rest of a piece, which would otherwise be dropped with the greeting before it."""
    scores = {at: _likeness_to_start(words, at, {}) for at in rest[:_REACH]}
    likely = [at for at, score in scores.items() if score > 0]
    possible = [at for at, score in scores.items() if score == 0]
    return next(iter(likely or [at for at in possible if words[at] in DETERMINERS] or possible), None)


def _likeness_to_start(words: Sequence[str], at: int, courtesies: Mapping[int, int]) -> float:
    before, word = (re.split("['’]", each)[0] for each in words[at - 1 : at + 1])
    # A verb past "when" or "because" is that of another clause.
    ahead = list(takewhile(lambda each: each not in _CONJUNCTIONS, words[at + 1 : at + _REACH]))
    following = "".join(ahead[:1])
    opens = word in _FRESH_STARTS or _is_turn(words, at)
    is_fresh = opens or at in courtesies
    near = words[at - 1 : at] if is_fresh else words[max(at - 3, 0) : at + 2]
    if courtesies.get(at, at) < at or has_negation(" ".join(near)) or condition_in(word) or condition_in(before):
        return -3
    if before.endswith((",", ";", ":")):
        return 2
    if (before in _LEADING_ON and not (at in courtesies and before in _SUBJECTS)) or following in _TIMES:
        return -2
    # As in "if the chain is worn you should replace it".
    if word in _SUBJECTS and not {"if", "unless", "when"}.isdisjoint(words[max(at - _REACH, 0) : at]):
        return -1
    if is_fresh:
        return 4 if opens else 3
    if word in _LINKS and following not in ("that", "much", "many"):
        return 2 if word == "but" else 3
    if word in _SUBJECTS:
        has_verb = not _VERBS.isdisjoint(ahead) or word != words[at]
        return 3 if word != "that" and following in _VERBS else 1 + has_verb
    if word in DETERMINERS or word in POSSESSIVES:
        # In "see my screen the move is off", the verb is that of "the move".
        own = takewhile(lambda pair: pair[1] not in DETERMINERS or pair[0] in PREPOSITIONS, pairwise([word, *ahead]))
        return 1.5 * any(each in _VERBS for _, each in own)
    return 1 if word == "and" else 0
