"""What a letter, a mail or a talk is for, and what it says only to be polite."""

import re

from bartgraphsumm_english.lexicon import MONTHS, WEEKDAYS, any_of, has_negation
from bartgraphsumm_english.numbers import numbers_in
from bartgraphsumm_english.terms import content_words

_DAY = rf"(?:{any_of((*WEEKDAYS, 'today', 'tonight', 'tomorrow', 'noon', 'midnight'))}|{any_of(MONTHS)}\ \d|\d)"
_DEADLINE = re.compile(
    rf"\b(?:by|before|until|within|no\ later\ than)\ (?:the\ |this\ |next\ )?(?:{_DAY}|end\ of|week|month)",
    re.IGNORECASE | re.VERBOSE,
)
_REQUEST = re.compile(
    r"""\b(?: please | (?:can|could|would|will)\ (?:you|we|someone) | (?:must|needs?\ to|ha(?:ve|s)\ to)
        | (?:I|we)\ (?:need|ask|request|urge|recommend|propose|want|would\ like) | ^(?:do\ not|don['’]t) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_DECISION = re.compile(
    r"""\b(?: (?:I|we)(?:\ will|\ shall|['’]ll|\ cannot|\ can['’]t|\ won['’]t|(?:\ have|['’]ve)\ \w+ed)
        | (?:I|we)\ (?:must\ )?(?:regret|resign|quit|accept|decline|refuse|withdraw|object)
        | (?:I|we)(?:\ am|\ are|['’]m|['’]re)[ ]
          (?: (?!hoping|looking)\w{2,}ing | unable | (?:sorry|pleased|delighted)\ to(?!\ hear) )
        | decided | agreed | resolved | approved | granted | refused | rejected | cancell?ed | postponed
        | unfortunately | sadly | no\ longer )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_STANDING = re.compile(
    r"""\W*(?:I|we|my\ \w+(?:\ and\ I)?)(?:\ ha(?:ve|s)|['’]ve)(?:\ been)?[ ]
    (?: (?:shop|bank|work|us|rent|stay|travel|trad|com|buy)\w{0,2}(?:ed|ing) | liv(?:ed|ing)\ (?!with) | bought | flown
      | with\ you | (?:\w+\ ){0,2}(?:customer|client|member|tenant|patient|subscriber|resident) )
    [^,;]* \b(?: for\ (?:\w+\ ){0,3}(?:years|decades?) | since\ \d{4} )(?:\ now)?\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_OWN_NEWS = re.compile(r"(?:^\W*|, )(?:(?:but|so) )?(?:I|we|my|our|your)\b|^(?:however|but)\b", re.IGNORECASE)
_AMENDMENT = re.compile(
    r"""\W*(?: (?:update[ds]?|correction|clarification)\b(?:[^:]{0,30}:|\ ?[–—]|\ -+\ ) | edit:
        | this\ \w+\ (?:has\ been|was)\ (?:updated|corrected)(?::|\ to\ (?:say|show|reflect|clarify)\ that\b)
        | editor['’]s\ note:.*\b(?:since|after)\ (?:publication|(?:this|the)\ \w+\ was\ (?:first\ )?published) )""",
    re.IGNORECASE | re.VERBOSE,
)
# These are polite only as far as their clause goes: "Hello Sam, the concert is off."
_POLITE_CLAUSE = re.compile(
    r"""\W*(?:(?:and|so|I['’]m)\ )?
    (?: (?: dear | hi | hello | hey | good\ (?:morning|afternoon|evening|night) | yours | cheers )(?:\ \S+){0,3}\W*$
      | (?: (?:many\ )?thanks(?!\ to) | thank\ you | welcome\ (?:back|to) | (?:(?:kind|best|warm)\ )?regards
          | best\ wishes | (?:good)?bye | how\ are\ you | have\ a\ (?:good|great|nice|lovely)
          | sorry\ (?: (?:for|about)\ the\ (?:delay|late|slow) | to\ (?:hear|bother|chase) ) )\b )""",
    re.IGNORECASE | re.VERBOSE,
)
_CLAUSE_BREAK = re.compile(r"[,;:] | [-–] |—| (?:but|that|because) ")
# These make their whole sentence a formula.
_FORMULA = re.compile(
    r"""\b(?: hope\ (?:that\ )?(?:you(?!\ can)|this|all|everyone|your|.{1,40}\ went\ well)
        | look(?:ing)?\ forward\ to | hesitate\ to
        | can\ I\ help | hear\ me(?=\?) | (?:if\ you\ have|with|for)\ any\ (?:\w+\ )?(?:questions|inconvenience) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# What a letter is mostly written to tell.
_CHANGE = re.compile(
    r"""\b(?: clos(?:e[sd]?|ing) | end(?:s|ed) | stop(?:s|ped) | leav(?:es?|ing) | retir(?:e[sd]?|ing) | resign\w*
        | sold | selling | mov(?:es?|ing) | ris(?:es?|ing) | go(?:es|ing)?\ up | expire[sd]? | owes? | overdue | failed
        | lost | broken? | stolen | (?:turned|stepping|steps)\ down | (?:called|laid)\ off | takes?\ over
        | (?:is|are)\ now | died | passed\ away | funeral | hospital | operation | diagnos\w+
        | pregnant | engaged | divorc\w+ )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_TURN_TO_BUSINESS = re.compile(
    r"""^\W*(?: anyway | anyhow | p\.?s | by\ the\ way | now,?\ (?:to|for) | one\ (?:more|other|last)\ thing )\b
    | \b(?: (?:bad|sad|big|good|other|some)\ news | (?:reason|why)\ (?:I|we|for) | the\ thing\ is
        | I['’]m\ afraid )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FUTURE = re.compile(rf"\b(?:will|next\ (?:week|month|year|term)|tomorrow|from\ {_DAY})\b", re.IGNORECASE | re.VERBOSE)
_TOPIC = re.compile(
    r"""\b(?: today\ (?:I|we) | in\ this\ (?:video|episode|talk|lecture) | (?:talk(?:ing)?|is\ all)\ about
        | show\ you | (?:main|key)\ (?:cause|reason|point|idea|thing) | top\ story | calling\ (?:to|about|is)
        | (?:only|one|first|main)\ (?:item|topic|business) | agenda | (?:here\ to|we\ are)\ discuss(?:ing)? )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_WEEKDAY = re.compile(any_of(WEEKDAYS), re.IGNORECASE)
_RETORT = re.compile(r"(?i)\W*(?:yes|yeah|yep|no|nope|not yet|maybe|perhaps|ok|okay|right|sure|well|oh|um|uh|mm|hmm)\b")
_MOST_TERMS_OF_RETORT = 3


def has_deadline(sentence: str) -> bool:
    """Whether it says by when, as in "by Friday" and "within 14 days"."""
    return bool(_DEADLINE.search(sentence))


def is_amendment(sentence: str) -> bool:
    """Whether it opens with "Update:", "Correction:" or the like, and so overrules the text around it."""
    return bool(_AMENDMENT.match(sentence))


def signs_of_point(sentence: str) -> float:
    """One each for a request, a decision and a deadline, and a half for a figure, one's own news and a denial."""
    signs = sum(bool(sign.search(sentence)) for sign in (_REQUEST, _DECISION, _DEADLINE))
    # A year alone is mostly background.
    has_figure = any(each.unit != "year" and not each.may_be_pronoun for each in numbers_in(sentence))
    hints = (has_figure or _WEEKDAY.search(sentence), _OWN_NEWS.search(sentence), has_negation(sentence))
    return signs + 0.5 * sum(map(bool, hints))


def signs_of_change(sentence: str) -> float:
    """One each for an ending, a loss or the like and for a turn such as "Anyway", and a half for the future."""
    signs = bool(_CHANGE.search(sentence)) + bool(_TURN_TO_BUSINESS.search(sentence))
    return signs + 0.5 * bool(_FUTURE.search(sentence))


def is_credential(sentence: str) -> bool:
    """Whether it only says how long its writer has been a customer, a tenant or the like."""
    return bool(_STANDING.match(sentence)) and not (has_negation(sentence) or signs_of_change(sentence))


def is_scheduled(sentence: str) -> bool:
    """Whether it says on or by what day something is to happen."""
    return has_deadline(sentence) or bool(_FUTURE.search(sentence) and _WEEKDAY.search(sentence))


def is_decision(sentence: str) -> bool:
    """Whether it says what its writer will do, or what has been settled."""
    return bool(_DECISION.search(sentence))


def names_topic(piece: str) -> bool:
    """Whether a speaker says here what the talk is about."""
    return bool(_TOPIC.search(piece))


def is_retort(sentence: str) -> bool:
    """Whether it is a reply such as "No, not yet, sorry.", which means nothing without what it answers."""
    is_slight = len(content_words(sentence)) <= _MOST_TERMS_OF_RETORT and signs_of_point(sentence) < 1
    return is_slight and bool(_RETORT.match(sentence))


def is_courtesy(sentence: str) -> bool:
    """Whether it only greets, thanks or takes leave."""
    if _FORMULA.search(sentence):
        is_polite = ", but " not in sentence
    else:
        clauses = _CLAUSE_BREAK.split(sentence)
        others = [clause for clause in clauses if not _POLITE_CLAUSE.match(clause)]
        is_polite = len(others) < len(clauses) and all(len(content_words(each)) < 2 for each in others)
    return is_polite and not (has_deadline(sentence) or is_decision(sentence))
