from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartgraphsumm.faithfulness.evidence import Sources
from bartgraphsumm_english.blocks import Block
from bartgraphsumm_english.document import Document

DOCUMENTS = [
    "Nora Fenwick kept the lamp burning in Italy. The repairs cost $2,400,000 and took twenty-one days.",
    "The World Health Organization praised two crews. New York saw hard times, Reuters reported.",
    "The storm killed 12 sailors and injured 30 passengers on Oct. 4 near Washington. Peter Arden, 54, was rescued.\n"
    '"We never lost hope," Fenwick said, "and we never will." The harbor was closed for the rest of the week.\n'
    "Peter Arden said the pumps had failed before midnight.",
    "A mother has sued Skarrow Academy. The lawsuit alleges that a teacher locked her son in a closet.\n"
    "The school said it takes all complaints seriously.",
]


@pytest.fixture(scope="module")
def sources():
    return Sources(list(map(Document, DOCUMENTS)), meaning=None)


def marks_of(sources, sentence):
    return [(mark.kind, trace.text[mark.start : mark.end]) for trace in sources.trace(sentence) for mark in trace.marks]


def doubts_of(sources, summary):
    """The reasons of its marks, and its hints."""
    traces = sources.trace(summary)
    return [doubt for trace in traces for doubt in (*(mark.reason for mark in trace.marks), *trace.hints)]


def sources_of(text):
    return Sources([Document(text)], meaning=None)


@pytest.mark.parametrize(
    "sentence",
    [
        "Fenwick's Italian lamp cost $2.4 million over 21 days.",
        "Meanwhile the WHO praised 2 crews, according to Reuters.",
        "A dozen sailors were killed.",
        "Repairs cost about $2.5 million.",
        "On October 4, 30 passengers were injured and 12 sailors were killed.",
        "“We never lost hope, and we never will,” said Nora Fenwick.",
        '"We never lost hope ... we never will," Fenwick says.',
        "Arden says the pumps had failed before midnight.",
        "A teacher allegedly locked her son in a closet.",
        "The suit says a teacher locked her son in a closet.",
        "The school says it takes all complaints seriously.",
        "Here is a summary of the article in 87 words: Despite hard times, the lamp kept burning.",
    ],
)
def test_a_faithful_sentence_is_not_marked(sources, sentence):
    assert doubts_of(sources, sentence) == []


@pytest.mark.parametrize(
    ("sentence", "marks"),
    [
        ("Repairs cost $2.5 million.", [("number", "2.5 million")]),
        ("Okoro praised nine crews.", [("name", "Okoro"), ("number", "nine")]),
        ("The lamp was kept by Fenwick and Okoro.", [("name", "Okoro")]),
        ("The Isle of Wight saw hard times.", [("name", "Isle of Wight")]),
        ("Repairs took two hundred and one days.", [("number", "two hundred and one")]),
        ("'We never gave up hope,' Fenwick said.", [("quotation", "We never gave up hope,")]),
        ("The lamp burned for Nora Okoro, TMZ reports.", [("name", "Nora Okoro"), ("attribution", "TMZ")]),
        ("The lamp burned, according to the New York Times.", [("attribution", "New York Times")]),
        ("The storm hit near Washton.", [("spelling", "Washton")]),
        ("A teacher locked her son in a closet.", [("allegation", "locked")]),
        ("The lamp was kept by Nora Fenwik.", [("spelling", "Nora Fenwik")]),
        ("The lamp was kept by Peter Fenwick.", [("spelling", "Peter Fenwick")]),
        ("The lamp was kept by Nora Nora Fenwick.", [("spelling", "Nora Nora Fenwick")]),
        ('"We never gave up hope," Fenwick said.', [("quotation", "We never gave up hope,")]),
    ],
)
def test_what_the_sources_do_not_back_is_marked(sources, sentence, marks):
    assert marks_of(sources, sentence) == marks


@pytest.mark.parametrize(
    ("sentence", "hint"),
    [
        ("The storm killed 30 sailors.", "quantity"),
        ("Italy and New York are the three places hit.", "count"),
        ('"The harbor was closed for the rest," Fenwick said.', "unspoken"),
        ('"We never lost hope," Arden said.', "speaker"),
        ("Fenwick said the pumps had failed before midnight.", "speaker"),
        ("The school says a teacher locked her son in a closet.", "speaker"),
        ("Her son was locked in a closet.", "allegation"),
    ],
)
def test_a_rule_that_often_errs_gives_a_hint_and_no_reason(sources, sentence, hint):
    assert doubts_of(sources, sentence) == [hint]


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("Harry Redknapp will lead the side.", "The side is led by Redkn app."),
        ("Scotland may reach Euro 2017.", "Scotland may reach the European Championship."),
        ("L/Bdr Ben Parkinson carried the torch.", "The torch went to Lance Bombardier Ben Parkinson."),
        ("The NFL star has retired.", "An American football star has retired."),
        ("They won at Orrin, their home ground.", "They won at Orrin Stadium."),
    ],
)
def test_a_name_that_the_source_may_have_in_other_words_gives_a_hint_and_no_reason(source, summary):
    assert doubts_of(sources_of(source), summary) == ["alias"]


@pytest.mark.parametrize(
    ("source", "summary", "is_marked"),
    [
        ("Prosecutors allege that Tom Hale stole the boat.", "Tom Hale stole the boat.", True),
        ("Hale was arrested. He allegedly stole the boat.", "Hale was arrested. He stole the boat.", True),
        ("A nurse is accused of taking pills from the ward.", "A nurse took pills from the ward.", True),
        ("The coach is alleged to have punched a referee.", "The coach punched a referee.", True),
        ("Police allege that Hale, who owns a bakery, stole the boat.", "Hale owns a bakery.", False),
        ("Police alleged that Hale stole the boat. A jury convicted him.", "Hale stole the boat.", False),
        ("Hale allegedly stole the boat. Hale did steal it.", "Hale stole the boat.", False),
        ("Hale allegedly stole the boat.", "Hale did not steal the boat.", False),
        ("Hale allegedly stole the boat.", "Police allege a theft. Hale stole the boat.", False),
        ("Dunn allegedly stabbed a waiter outside a bar.", "A waiter was stabbed outside a bar.", False),
        ("The suit says Roe worked at the store for years.", "Roe worked at the store for years.", False),
    ],
)
def test_only_a_clear_charge_told_as_a_fact_is_marked(source, summary, is_marked):
    assert ("The source only alleges this." in doubts_of(sources_of(source), summary)) == is_marked


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("Oliver O’Grady said the mound was built by hand.", "The mound was built by hand, says Oliver O'Grady."),
        ("Peter O'Neill won the seat. Arden lost it.", "The seat went to Peter O’Neill."),
        ("Donald J. Trump chose a manager.", "A manager was chosen by Donald Trump."),
        ("Donald Trump chose a manager.", "A manager was chosen by Donald J. Trump."),
        ("A climber from Germany found the tent.", "The tent was found by a German climber."),
        ("Clubs in Belgium, Morocco and Poland made offers.", "Belgian, Moroccan and Polish clubs made offers."),
        ("British and American soldiers signed it.", "Soldiers from Britain and the United States signed it."),
        ("They met on February 14 in Orlando, Florida.", "They met on Feb. 14 in Orlando, Fla."),
        ("they met on feb. 14 in fresno , calif .", "They met on February 14 in Fresno, California."),
        ("The Saudi jets flew north.", "Jets from Saudi Arabia flew north."),
        ("Ireland lost both T20s.", "Ireland lost both Twenty20 games."),
        ("He played in Villa's FA Cup matches.", "He was in Villa'sFA Cup matches."),
        ("The Superbowl was shown on each television.", "The Super Bowl was shown on TVs."),
        ("That is the term for the mound.", "Yep, that is the term. Click for the mound."),
        ("It has 22 rooms and 18 beds.", "It has 18 beds and 22 rooms."),
        ("They mended 250 leaks and hired 25 men.", "They mended two hundred and fifty leaks with twenty five men."),
        ("The gate shuts at 15:00 and opens at 09:30.", "The gate shuts at 3 p.m. and opens at 9.30am."),
        ("The gate shuts at 3:45 p.m. and opens at noon.", "The gate shuts at 15:45 and opens at 12 p.m."),
        ("The gate shuts at three o'clock.", "The gate shuts at 3 p.m."),
        ("The air fell to -4 degrees.", "The air fell to minus four degrees."),
        ("The air fell to 4 degrees below zero.", "The air fell to −4 degrees."),
        ("The change in sales was -3.5%.", "Sales fell 3.5%."),
        ("Orrin won 2 -1 at home.", "Orrin let in 1 goal at home."),
        ("In the seventies and the '80s he was on ABC11.", "He was on ABC 11 in the 1970s and the 1980s."),
        ("The DIY fans met in Durham, N.C., today.", "The DIYers met in North Carolina."),
        ("He was third in the 2007 -- 08 season.", "He was third in the 2007-2008 season."),
        ("The CDC sent two men.", "The Centers for Disease Control and Prevention (CDC) sent two men."),
        ("It hit, Canada's Department of Defence said.", "It hit, according to the Canadian Department of Defence."),
        ("The ferry sank.", "Here is the article summarized in 200 words:\nThe ferry sank."),
        ("The lease runs for 2016-20.", "The lease runs from 2016 to 2020."),
        ('"Where are [the town\'s] checks of teachers?" she said.', 'She asked, "Where are checks of teachers?"'),
        ("Police found two IEDs and a UAV.", "An IED, IEDs and UAVs were found."),
        ("The lamp was kept by N\u200bora Fenwick.", "Nora Fenwick kept the lamp."),
        ("It sank. See orrinherald.com for more.", "It sank, says the Orrin Herald."),
        ('"We, you know, prioritised the harbour," Lee said.', 'Lee says, "We prioritized the harbor."'),
        ("The ferry sank. All were saved.", "1. The ferry went down [1].\n2. Everyone was saved [2, 3]."),
        ("The ferry sank. All were saved.", "The points are: 1. The ferry went down. 2. Everyone was saved."),
        (
            "The ferry sank. All were saved.",
            "Here is what happened. 1. The ferry went down. 2. All lived. 3. It rained.",
        ),
        ("The ferry sank. All were saved.", "The points are: 1. The ferry went down 2. Everyone was saved"),
        ("The ferry lacked fuel and crew.", "The ferry had neither (1) fuel nor (2) a crew."),
        ("It opens on the twenty-eighth.", "The opening is on the 28th."),
        ("It opens on the 22nd.", "The opening is on the twenty-second."),
        ("It opens on the fifteenth.", "The opening is on the 15th."),
        ("The clip lasts 20 seconds.", "It is a twenty-second clip."),
        ("Bins go once a fortnight.", "Bins go every two weeks."),
        ("He stole £572,206.", "He took more than £500,000."),
        ("He played for the U20s.", "He was in the under-20 side."),
        ("It was opened by President Ashraf Ghani.", "The guest was President Ash"),
        ("The ferry sank on Monday.", '"On Monday the ferry went down."'),
    ],
)
def test_another_form_of_the_same_is_not_doubted(source, summary):
    assert doubts_of(sources_of(source), summary) == []


@pytest.mark.parametrize(
    ("source", "summary", "reason"),
    [
        ("The storm killed 12 sailors.", "The storm killed 30 sailors.", "The source has 12 here, not 30."),
        ("Nobody was hurt.", "The number of dead: 1. The rest lived.", "No source has the number 1."),
        ("He stole £672,206 from it.", "He stole about £500,000 from it.", "No source has the number 500,000."),
        ("Some 900 people left.", "Police arrested 11 people.", "No source has the number 11."),
        (
            "Hill scored two points in her debut.",
            "Hill scored 94 points in her career.",
            "No source has the number 94.",
        ),
        ("It has 22 rooms.", "It has 22 rooms, not 18 rooms.", "No source has the number 18."),
        ("The air fell to -4 degrees.", "The air fell to 4 degrees.", "The source has -4, not 4."),
        ("The change was −3.5 points.", "The change was 3.5 points.", "The source has -3.5, not 3.5."),
        ("The change was 3.5 points.", "The change was −3.5 points.", "The source has 3.5, not -3.5."),
        ("It was shut by 3 a.m. today.", "The gate shut at 3 p.m.", "No source has the time 3 pm."),
        ("It was shut by 3 a.m. today.", "It was shut by 3 p.m. today.", "The source has 3 am here, not 3 pm."),
        ("The gate shuts at 15:30.", "The gate shuts at 15:03.", "The source has 15:30 here, not 15:03."),
        ("A storm hit near Washington.", "A storm hit near Washton.", "The source has Washington, not Washton."),
        ("The goal was scored by Rooney.", "Wayne Rooney scored.", "No source has the “Wayne” of “Wayne Rooney”."),
        (
            "Lee beat Arden.",
            "Ann Lee and Tom Arden met.",
            "No source has the “Ann” or “Tom” of “Ann Lee and Tom Arden”.",
        ),
        ("A boy died. A 16-year-old boy was hurt.", "A 17-year-old boy died.", "No source has the number 17."),
        ("It was built by John Hale.", "It was built by Johnson.", "No source has “Johnson”."),
        ("They told us that the ship sank.", "The ship sank off America.", "No source has “America”."),
        ("The ship sank.", "It sank, TMZ reports.", "It credits “TMZ”, a name that no source has."),
    ],
)
def test_a_reason_says_what_the_source_has(source, summary, reason):
    assert doubts_of(sources_of(source), summary) == [reason]


NAMES = ["Nora O'Grady", "Luis D’Arcy", "Peter J. Arden", "Émile van Torren", "Dr. Ann Lee-Smith", "Peter Lee"]
AMOUNTS = ["-4", "−3.5", "18", "22", "two hundred and fifty", "$2.4m", "5%", "1,300", "three"]
TIMES = ["3 p.m.", "15:00", "noon on Feb. 14", "9.30am in 2016-17"]
FRAMES = [
    "{name} counted {amount} at {time} and {other} counted {more} later.",
    "{name} said the pumps in Germany had failed {amount} times.",
    '"We counted {amount}. The pumps had failed," {name} told the Orrin Herald.',
    "The lawsuit alleges that {name} took {amount} from {other} [3].",
    "Yep, {name} called the {amount} pumps 'a German mess', the BBC reports.",
]


@pytest.mark.parametrize("seed", range(12))
def test_a_sentence_copied_whole_with_its_speaker_is_never_doubted(seed):
    random = Random(seed)
    lines = []
    for frame in random.choices(FRAMES, k=6):
        (name, other), (amount, more) = random.sample(NAMES, 2), random.sample(AMOUNTS, 2)
        lines.append(frame.format(name=name, other=other, amount=amount, more=more, time=random.choice(TIMES)))
    turns = [Block.turn(random.choice([*NAMES, "Speaker 2"]), line) for line in lines]
    for document in (Document("\n".join(lines)), Document.of_blocks(turns)):
        sources = Sources([document], meaning=None)
        copies = random.sample([block.text for block in document.blocks], 3)
        assert doubts_of(sources, "\n".join(copies)) == []


def test_a_quotation_is_followed_through_several_sentences(sources):
    assert marks_of(sources, '"We never lost hope. We are all heroes," Fenwick said.') == [
        ("quotation", "We are all heroes,")
    ]


WORDS = st.lists(st.sampled_from([*" ".join(DOCUMENTS).split()[::3], *"\"'“.,\n", "İ", "😀", "***"]), max_size=30)


@given(WORDS.map(" ".join), WORDS.map(" ".join))
def test_any_text_gives_marks_and_claims_inside_its_sentences(document, summary):
    traces = Sources([Document(document)], meaning=None).trace(summary)
    assert " ".join(trace.text for trace in traces).split() == summary.split()
    for trace in traces:
        for part in (*trace.marks, *trace.copies):
            assert 0 <= part.start <= part.end <= len(trace.text)
