"""What people say before and after their business: greetings, plugs, the microphone and the weather."""

import re
from collections import Counter
from collections.abc import Sequence

from bartgraphsumm_english.points import is_decision, names_topic, signs_of_change, signs_of_point
from bartgraphsumm_english.terms import terms_in, terms_of

# How a video or a podcast asks for support.
_PLUG = re.compile(
    r"""\b(?: (?:my|our|the|this)\ (?:channel|podcast) | subscrib(?:e|ing) | patreon | never\ miss | thumbs\ up
        | sponsored\ by | sponsoring | today['’]s\ sponsor | (?:my|promo|use)\ code | down\ below
        | like\ (?:button|(?:the|this)\ video) | share\ it\ with\ your | (?:little|notification|the|that)\ bell
        | (?:in\ the|a)\ (?:comments?|description) | leave\ (?:us\ )?a\ (?:review|rating) | I['’]m\ your\ host )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# How a talk opens, gets ready and closes.
COURTESY = re.compile(
    r"""\b(?: hello | (?:hi|hey|up|morning|evening|thanks)\ (?:guys|everyone|everybody|folks|there|all)
        | good\ (?:morning|afternoon|evening) | welcome\ (?:back|to) | my\ name\ is | pleasure\ to | means?\ a\ lot
        | thank\ you | thanks\ (?:for\ \w+|to\ everyone|so\ much|again)
        | (?:I\ (?:want|would\ like)\ )?to\ thank(?:\ \w+){1,3}\ for\ \w+
        | how\ (?:are\ you|is\ every\w+|was\ (?:your|the)\ (?:week|weekend|holiday|trip)) | hope\ (?:you|every\w+)
        | sorry\ (?:for|about|I['’]m)(?:\ \w+){0,2}\ (?:late|delay|noise) | (?:can\ you\ (?:all\ )?)?hear\ me
        | (?:you['’]re\ )?on\ mute | we['’]re\ recording | see\ (?:my|the)\ (?:screen|slides) | help\ yourselves
        | (?:take|grab|find)\ a\ seat | settle\ down | phones\ (?:away|off) | before\ we\ (?:begin|start|get)
        | (?:let['’]s|we['’]ll)\ (?:just\ )?
          (?: get\ (?:going|started) | make\ a\ start
            | (?:start\ in|give\ \w+|wait)\ (?:a|another)\ (?:few\ |couple\ of\ )?(?:minute|moment|second)s? )
        | (?:wait(?:ing)?\ )?for(?:\ \w+){0,2}\ (?:others|people|everyone)\ to\ (?:join|arrive)
        | (?:that['’]s\ |that\ is\ )?(?:all|it)\ (?:for\ (?:today|now|this)|from\ me) | any\ questions
        | (?:(?:nice|good|lovely|great)\ to\ |(?:and\ )?(?:I|we)['’]ll\ )?(?:see|catch|love)\ you
        | safe\ journey | (?:good)?bye | cheers | take\ care(?!\ (?:of|to|not|when|with)\b)
        | (?:have|had)\ a\ (?:good|great|nice|lovely)\ (?:one|day|evening|week|weekend) | enjoy\ your
        | (?:speak|talk)\ soon | let\ me\ know\ (?:how|what)\ you | how['’]s\ it\ going )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Any more, and a piece says something besides its greeting. Each further courtesy allows two more.
_MOST_TERMS_OF_PATTER = 5
_CHAT_WORDS = """
lovely nice wonderful gorgeous glorious splendid delightful beautiful great enjoy love fun lucky horrible nightmare
amazing awesome terrific pleasant vacation birthday
weather rain sun sunny sunshine freezing traffic parking weekend holiday beach seaside garden kids football
coffee tea biscuits cake lunch dinner microphone tired
"""
_CHAT_TERMS = terms_in(_CHAT_WORDS)
# A word that a text uses so often is its subject, be that the weather.
_USES_OF_A_SUBJECT = 3
_MOST_TERMS_TO_A_CHAT_WORD = 3
_LONGEST_PREAMBLE = 20
_TURN = re.compile(r"(?i)(?:so|ok(?:ay)?|(?:al)?right|anyway|now)\b")


def is_patter(piece: str) -> bool:
    """Whether a piece of speech greets the audience, plugs the show or signs off."""
    rest, courtesies = COURTESY.subn("", piece)
    is_polite = courtesies > 0 and len(terms_in(rest) - _CHAT_TERMS) <= _MOST_TERMS_OF_PATTER + 2 * (courtesies - 1)
    return bool(_PLUG.search(piece)) or (is_polite and not is_decision(rest))


def chat_terms_in(text: str) -> set[str]:
    """Those of a text's terms that are the usual ones of small talk, and that it does not dwell on."""
    return {term for term, uses in Counter(terms_of(text)).items() if term in _CHAT_TERMS and uses < _USES_OF_A_SUBJECT}


def small_talk_in(sentences: Sequence[str]) -> list[int]:
    """For each sentence of a text, how many such terms it has."""
    chat = chat_terms_in(" ".join(sentences))
    return [len(terms_in(each) & chat) for each in sentences]


def preamble_of(sentences: Sequence[str]) -> list[int]:
    """The numbers of the sentences with which a talk opens that are only courtesies or small talk."""
    counts = small_talk_in(sentences)[: min(_LONGEST_PREAMBLE, 2 * len(sentences) // 3)]
    return [at for at, chat_words in enumerate(counts) if _is_chat(sentences[at], chat_words)]


def warm_up_of(pieces: Sequence[str]) -> range:
    """The numbers of the pieces between a talk's greeting and its "so" or "today we", if it never returns to them."""
    terms = [terms_in(COURTESY.sub("", each)) for each in pieces]
    uses = Counter(term for own in terms for term in own)
    for at, piece in enumerate(pieces[:_LONGEST_PREAMBLE] if pieces and is_patter(pieces[0]) else ()):
        is_taken_up = any(uses[term] > 1 for term in terms[at])
        if not is_patter(piece) and (is_taken_up or names_topic(piece) or is_decision(piece) or signs_of_change(piece)):
            return range(at if _TURN.match(piece) or names_topic(piece) else 0)
    return range(0)


def _is_chat(sentence: str, chat_words: int) -> bool:
    rest, courtesies = COURTESY.subn("", sentence)
    # One such word may be chance, but hardly in a question to the listener.
    is_chatty = chat_words > 1 or courtesies or (chat_words and sentence.endswith("?") and "you" in sentence)
    is_slight = len(terms_in(rest)) <= max(_MOST_TERMS_TO_A_CHAT_WORD * chat_words, 1)
    return bool(is_chatty) and is_slight and signs_of_point(rest) < 1
