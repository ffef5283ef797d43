"""Closed classes of English words that the rules consult. All are lower case, without full stops."""

import re
from collections.abc import Iterable

# Python's regular expressions have no class for capitals. These are those of Latin, Greek and Cyrillic.
CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x1F00))))}]"


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any one of these words, whole."""
    return rf"\b(?:{'|'.join(sorted(words))})\b"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _present_and_past(verb: str) -> tuple[str, str]:
    irregular = {"say": "said", "tell": "told", "write": "wrote", "admit": "admitted"}
    root = re.sub(r"(?<![aeiou])y$", "ie", verb)
    return f"{root}s", irregular.get(verb, f"{root.removesuffix('e')}ed")


REPORTING_VERBS = _words("""
    say tell add write explain report note state announce argue claim warn insist recall continue reply ask respond
    declare suggest admit acknowledge conclude observe tweet post testify remark joke comment confirm stress shout
""")
ALLEGING_VERBS = _words("allege accuse contend")
# For text that is not parsed: "says" and "said".
REPORTING_FORMS = frozenset(form for verb in REPORTING_VERBS for form in _present_and_past(verb))
# Verbs whose subject vouches, more or less, for the clause that follows.
ATTRIBUTING_VERBS = (REPORTING_VERBS - {"ask", "joke"}) | _words("""
    allege assert contend maintain charge estimate predict project indicate reveal disclose concede confess emphasize
    point mention complain boast caution promise vow swear assure inform remind answer counter speculate believe think
    feel suspect fear worry expect assume reckon guess agree know realize learn discover find show prove determine rule
    notice remember understand hear read recount describe demonstrate establish hold decide recognize
""")
# Nouns whose clause is their content: "the rumour that he lied".
CONTENT_NOUNS = _words("""
    evidence proof sign indication claim allegation accusation charge rumor rumour report suggestion speculation theory
    idea notion belief suspicion fear concern worry hope chance possibility likelihood risk doubt denial myth lie story
    assertion assumption impression guarantee assurance confirmation word way reason
""")
DOUBTING_WORDS = _words("""
    allegedly reportedly supposedly purportedly apparently seemingly possibly probably perhaps maybe presumably
    ostensibly likely unlikely hopefully alleged suspected supposed purported possible potential fake false would-be
    deny doubt dispute refute wonder wish pretend
""")
# Like negations, these make a statement claim more when a part of it is left out.
REVERSING_WORDS = _words("""
    if unless whether except only few all every any first last most least between or but until than denied denies
    refused refuses failed fails declined declines banned bans stopped stops prevented prevents doubts doubted
""")

MALE_NOUNS = _words("""
    mr mister sir lord king prince duke earl count baron emperor pope father dad son brother husband uncle nephew
    grandfather grandson stepfather stepson boyfriend man boy guy gentleman widower chairman spokesman congressman
    businessman policeman gunman councilman assemblyman fiance monk priest bishop cardinal archbishop imam sheikh
""")
FEMALE_NOUNS = _words("""
    mrs ms miss madam madame dame lady queen princess duchess countess baroness empress mother mom mum daughter sister
    wife aunt niece grandmother granddaughter stepmother stepdaughter girlfriend woman girl widow chairwoman actress
    spokeswoman congresswoman businesswoman policewoman councilwoman waitress fiancee nun mistress heroine
""")
# Words that stand before a name and are no part of it.
TITLES = _words("""
    mr mrs ms miss dr prof professor rev reverend sir lord lady dame president vice senator sen rep representative gov
    governor mayor judge justice gen general lt lieutenant col colonel maj major capt captain sgt sergeant cpl officer
    det detective chief sheriff deputy secretary minister prime chancellor speaker attorney ambassador admiral adm
    commissioner coach king queen prince princess pope bishop cardinal archbishop chairman chairwoman congressman
    congresswoman director ceo former leader spokesman spokeswoman premier inspector superintendent
""")
PERSON_NOUNS = (
    (TITLES - {"former", "vice", "prime", "mr", "mrs", "ms"})
    | MALE_NOUNS
    | FEMALE_NOUNS
    | _words("""
    actor activist adviser advisor agent aide analyst anchor architect artist assistant athlete author baby billionaire
    biologist boss candidate champion chef child colleague comedian commander composer consultant coroner correspondent
    cousin critic defendant democrat designer dictator diplomat doctor driver economist editor employee engineer
    entrepreneur executive expert farmer filmmaker firefighter founder friend guard guitarist head historian host
    inmate investigator journalist killer lawmaker lawyer legislator manager member musician neighbor nominee novelist
    nurse official owner painter parent partner passenger pastor patient person photographer physician pilot player
    poet politician principal prisoner producer prosecutor psychologist publisher quarterback rapper reporter
    republican researcher resident rival scientist shooter singer soldier spokesperson star student surgeon survivor
    suspect teacher teen teenager toddler veteran victim witness worker writer
""")
)
ORGANIZATION_NOUNS = _words("""
    agency airline bank board charity club commission committee company corporation council court department firm
    foundation giant group hospital institute magazine ministry museum network newspaper organization party retailer
    school team union university
""")
NAME_SUFFIXES = _words("jr sr ii iii iv")
NAME_PARTICLES = _words("de del da la van von der bin al")
COMPANY_SUFFIXES = _words("inc corp co ltd llc plc corporation")
DETERMINERS = _words("a an the this that these those")
PREPOSITIONS = _words("""
    of in on at to for from with by about into over under after before between against during near across through as
    among who which
""")
# "West Virginia" is no form of "Virginia".
CONTRASTS = _words("north south east west northern southern eastern western new former vice deputy other another anti")
CLAUSE_WORDS = _words("""
    is are was were be been being am has have had do does did will would can could may might must should if because
    when while whether what how why
""")
VAGUE_WORDS = _words("""
    there here what which who whom one some all both many most others someone something anyone anything everyone
    everything
""")
NEGATIONS = _words("no not never none nobody nothing neither nor without non")
# "Without" and "non" deny a phrase and not the statement, and "No. 10" is a number.
_DENIAL = re.compile(rf"(?i){any_of(NEGATIONS - {'without', 'non'} | {'cannot'})}(?!\. ?\d)|n['’]t\b")
_ANY_DENIAL = re.compile(rf"{_DENIAL.pattern}|\b(?:without|non|(?:refus|declin|fail)\w+ to)\b")
# These take a statement back with no "not".
_REJECTING_WORDS = _words("""
    rejected refused denied declined dismissed defeated withdrawn cancelled canceled abandoned dropped revoked repealed
    overturned excluded exclusions prohibited forbidden banned disallowed ineligible unsupported deferred postponed
    superseded obsolete failed false untrue wrong myth myths misconceptions rumors rumours
""")
_TAKING_BACK = re.compile(rf"{_DENIAL.pattern}|{any_of(_REJECTING_WORDS)}|\b(?:out of scope|non-goals|don['’]?ts)\b")
_CONDITION = re.compile(any_of(_words("unless if except until without provided only")), re.IGNORECASE)
# Each pronoun's class: a mention has to agree with it.
PRONOUNS = {
    word: kind
    for kind, words in {
        "male": "he him his himself",
        "female": "she her hers herself",
        "thing": "it its itself",
        "plural": "they them their theirs themselves",
        "speaker": "i me my mine myself",
        "other": "we us our ours ourselves you your yours yourself",
    }.items()
    for word in words.split()
}
# The classes of pronouns that can only mean a person who is not speaking.
GENDERS = ("male", "female")
GENDERED_PRONOUNS = frozenset(word for word, kind in PRONOUNS.items() if kind in GENDERS)
# "I", "we" and "you" with their forms: the voice of whoever writes or speaks.
VOICE_PRONOUNS = frozenset(word for word, kind in PRONOUNS.items() if kind in ("speaker", "other"))
POSSESSIVES = _words("his its their my our your")
_BELOW_TWENTY = """
zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
nineteen
"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
CARDINALS = dict(zip(f"{_BELOW_TWENTY} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
NUMBER_WORDS = frozenset((*CARDINALS, *ORDINALS, *SCALES, "half", "last", "next"))
_HIGHER = "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
HIGHER_ORDINALS = {word: value for value, word in enumerate(_HIGHER.split(), 11)}
RANKS_AND_PARTS = _words(f"{_ORDINALS} {_HIGHER} half quarter once twice halved doubled tripled")
_MONTHS = "january february march april may june july august september october november december"
MONTHS = tuple(_MONTHS.split())
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
FUNCTION_WORDS = frozenset(PRONOUNS).union(
    DETERMINERS,
    PREPOSITIONS,
    CLAUSE_WORDS,
    VAGUE_WORDS,
    NEGATIONS,
    _words("""
    and or but so than then also too very just only even still yet however though although since until where up down
    out off back again more less much any each every such same own few several now ever s t d ll m re ve
    """),
)


def has_negation(text: str) -> bool:
    """Whether it denies something, with "not", "never", "didn't" or the like."""
    return _DENIAL.search(text) is not None


def taking_back(text: str) -> re.Match[str] | None:
    """Its first word that denies or rejects something, such as "not", "refused" or "untrue"."""
    return _TAKING_BACK.search(text)


def condition_in(text: str) -> re.Match[str] | None:
    """Its first word that sets a condition, such as "unless"."""
    return _CONDITION.search(text)


def negation_ends(text: str) -> list[int]:
    """The offset past each negation, even of one phrase or verb, as by "without" and "refused to"."""
    return [negation.end() for negation in _ANY_DENIAL.finditer(text)]
