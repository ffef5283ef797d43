"""Each sentence of a conversation stays with its speaker, and other texts get no speakers."""

import textwrap
from random import Random

import pytest

from bartgraphsumm.corpus.clusters import Cluster
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.kinds import Kind

SAID = [
    "I will pay for the roof out of my own pocket, whatever the committee decides in April.",
    "The slates on the north side have been loose since the storm in the winter.",
    "Can we ask the builder from Orrin for another estimate before we vote on it?",
    "We have only 9,000 pounds in the bank.",
]
NAMES = ["Émile Varrow", "Ilse van Torren", "Lee, Ann", "al-Hassan", "王伟", "ann_k", "+44 7700 900123", "SPEAKER_01"]
FORMS = {
    "plain": "{name}: {words}",
    "name and colon above": "{name}:\n{words}",
    "Otter": "{name}  0:{number:02}\n{words}",
    "Zoom's captions": "[{name}] 10:03:{number:02}\n{words}",
    "Zoom's chat": "10:03:{number:02} From {name} to Everyone:\n\t{words}",
    "WhatsApp on iOS": "[04/03/2025, 09:12:{number:02}] {name}: {words}",
    "WhatsApp on Android": "3/4/25, 9:{number:02}\u202fPM - {name}: {words}",
    "Zoom's chat with dates": "2025-03-04 10:03:{number:02} From {name} to Everyone:\n\t{words}",
    "Telegram": "{name}, [04.03.2025 10:{number:02}]\n{words}",
    "Discord": "{name} — Today at 9:{number:02} AM\n{words}",
    "Teams": "0:0:{number}.0 --> 0:0:{number}.90\n<v {name}>{words}</v>",
    "Zoom's WebVTT": "{number}\n00:00:{number:02}.000 --> 00:00:{number:02}.900\n{name}: {words}",
}


def said_in(text):
    return [(each.block.speaker, " ".join(each.text.split())) for each in Document(text).body.sentences]


def speakers_of(*lines):
    return [block.speaker for block in Document("\n".join(lines)).blocks]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seed", range(6))
def test_a_random_conversation_gives_back_who_said_what(form, seed):
    random = Random(seed)
    names = [*random.sample(NAMES, 3), *random.choices(NAMES, k=random.choice([0, 3, 30]))]
    turns = [(name, [SAID[0], *random.sample(SAID[1:], random.randint(0, 2))]) for name in names]
    width = 1000 if "WhatsApp" in form else random.choice([60, 72, 1000])
    written = (
        FORMS[form].format(name=name, number=number, words=textwrap.fill(" ".join(said), width))
        for number, (name, said) in enumerate(turns, 1)
    )
    text = random.choice(["\n", "\n\n"]).join(written).replace("\n", random.choice(["\n", "\r\n"]))
    assert said_in(text) == [(name, sentence) for name, said in turns for sentence in said]


@pytest.mark.parametrize(
    ("label", "speaker"),
    [
        ("Maria de la Cruz (she/her)", "Maria de la Cruz"),
        ("Bo Li | Acme", "Bo Li"),
        ("Bo Li [Guest]", "Bo Li"),
        ("[Guest] Bo Li", "Bo Li"),
        ("LEE, MARY", "LEE, MARY"),
        ("~\u202fBo", "Bo"),
        (">> Bo Li", "Bo Li"),
        ("**Bo Li**", "Bo Li"),
        ("🌸 Bo 🌸", "🌸 Bo 🌸"),
        ("bo li", "bo li"),
        ("bo@example.org", "bo@example.org"),
        ("(415) 555-0100", "(415) 555-0100"),
        ("Иван Петров", "Иван Петров"),
        ("Will", "Will"),
        ("(Bo Li)", "Bo Li"),
        ("Bo Li -- Chief Financial Officer", "Bo Li"),
        ("Bo Li, head of sales at Acme", "Bo Li"),
        ("The Chair (Hon. Bo Li (Orrin, Lib.))", "The Chair"),
    ],
)
def test_someone_who_speaks_once_has_their_own_turn(label, speaker):
    assert speakers_of("Ann: Who pays?", f"{label}: I do.", "Ann: Thank you.") == ["Ann", speaker, "Ann"]


@pytest.mark.parametrize(
    ("lines", "speakers"),
    [
        (["Dov Hallam: The roof leaks.", "Petra Olm: It is old."], ["Dov Hallam", "Petra Olm"]),
        (["Dov: The roof leaks.", "Ilse: It is old."], ["Dov", "Ilse"]),
        (["Reed: The roof leaks.", "Stone: Good. I will pay."], ["Reed", "Stone"]),
        (["rose: who pays?", "hill: the club."], ["rose", "hill"]),
        (["anna: the van is broken. i will rent another on monday", "ben: i will pay for it"], ["anna", "ben"]),
        (["Q: Who pays?", "A: The club."], ["Q", "A"]),
        (["<dov> who pays?", "<petra> dov: you do"], ["dov", "petra"]),
        (["Boat club", "Present: Ann, Tom", "Date: 4 May", "Ann: Who pays?", "Tom: I do."], ["", "", "", "Ann", "Tom"]),
        (
            ["Interviewer: Ann Lee", "Participant: P7", "AL: Who pays?", "P7: I do.", "AL: Why?"],
            ["", "", "AL", "P7", "AL"],
        ),
        (["Ann:Who pays?", "Tom:I'll pay.", "Ann:OK", "Tom:2 pounds"], ["Ann", "Tom", "Ann", "Tom"]),
        (
            ["Ann: Who?", "Tom; I do.", "Ann: Why?", "Tom - so.", "Ann: Oh.", "Tom: Yes."],
            ["Ann", "Tom", "Ann", "", "Ann", "Tom"],
        ),
        (["Ann: It leaks.", "The slates are loose.", "Tom: Why?", "It was new."], ["Ann", "Ann", "Tom", "Tom"]),
        (["Ann: We need:", "- slates", "[Laughter]", "And nails.", "Tom: Why?"], ["Ann", "Ann", "", "Ann", "Tom"]),
        (["Ann: We pay.", "Note: It is a loan.", "Tom: Why?", "Ann: So."], ["Ann", "", "Tom", "Ann"]),
        (["Ann: We pay.", "The budget", "Tom: Why?", "Ann: So."], ["Ann", "", "Tom", "Ann"]),
        (["Ann: We pay.", ">> I object.", "Tom: Why?"], ["Ann", "", "Tom"]),
        (["Ann: I resign.", "Ann left the room.", "Tom: Why?", "The rest went home."], ["Ann", "", "Tom", ""]),
        (["Speaker\tText", "Ann\tWho pays?", "bo_k\tI do.", "Ann\tWhy?"], ["", "Ann", "bo_k", "Ann"]),
        (
            ["Ann", "Who?", "Tom", "Me.", "bo_k", "I pay.", "Ann", "Why?"],
            ["Ann", "Ann", "Tom", "Tom", "", "", "Ann", "Ann"],
        ),
        (["Ann — Who pays?", "Tom — I do."], ["Ann", "Tom"]),
        (["1. Ann: Who pays?", "2. Tom: I do."], ["Ann", "Tom"]),
        (
            ["[0:01] Ann: Who?", "Mary Olm: I do.", "[0:09] Tom: So.", "[0:12] Ann: No."],
            ["Ann", "Mary Olm", "Tom", "Ann"],
        ),
        (["Ann (Sales): We pay.", "Ann (Legal): We do not."], ["Ann (Sales)", "Ann (Legal)"]),
        (["Ann (laughs): We pay.", "Tom: Why?", "Ann (sighs): So."], ["Ann", "Tom", "Ann"]),
    ],
)
def test_lines_go_to_their_speakers_or_to_nobody(lines, speakers):
    assert speakers_of(*lines) == speakers


@pytest.mark.parametrize("name", ["McAllister", "O'Neill", "J. R. Patel"])
def test_a_surname_that_shows_itself_makes_statements_a_conversation(name):
    lines = [
        f"{name}: The roof leaks.",
        "Roux: The door sticks.",
        f"{name}: The pump is new.",
        "Roux: The well is dry.",
    ]
    assert speakers_of(*lines) == [name, "Roux", name, "Roux"]


@pytest.mark.parametrize("form", ["{} - {}", "{}\t{}", "[{}] {}", "{}\n{}\n"])
def test_names_of_ordinary_words_need_no_colon(form):
    turns = [("Reed Stone", "Who pays?"), ("Brook Hill", "I do."), ("Reed Stone", "Thank you.")]
    assert said_in("\n".join(form.format(*turn) for turn in turns)) == turns


def test_a_narrator_s_words_are_not_those_of_the_last_speaker():
    turns = ["Ann Lee: Is it sinking?", "Tom Reid: I think so."]
    story = ["Reid walks the basement daily.", "We went to the roof."]
    assert speakers_of(*turns, *story, *turns, story[0], *turns) == [
        *("Ann Lee", "Tom Reid", "", "", "Ann Lee", "Tom Reid", "", "Ann Lee", "Tom Reid")
    ]


def test_a_bare_name_speaks_the_lines_under_it_but_not_in_a_list_of_attendees():
    text = "Ann Lee\nDov Hallam\n\nAnn Lee\nWe start.\n\nDov Hallam\nWho pays?\n\nAnn Lee\nI do.\n\nPetra Olm\nThanks."
    assert said_in(text)[2:] == [
        *(("Ann Lee", "We start."), ("Dov Hallam", "Who pays?"), ("Ann Lee", "I do."), ("Petra Olm", "Thanks."))
    ]


def test_turns_that_lost_their_line_breaks_are_parted_again():
    text = "Ann: It leaks. Note: badly. Dr. Dov Hallam: I pay. Tom: Why? Ann: So. Tom: Good."
    assert said_in(text) == [
        *(("Ann", "It leaks."), ("Ann", "Note: badly."), ("Dr. Dov Hallam", "I pay.")),
        *(("Tom", "Why?"), ("Ann", "So."), ("Tom", "Good.")),
    ]


def test_a_line_wrapped_before_a_colon_opens_no_turn():
    said = "One thing is clear about the freezer at\nOrrin: it is not safe if the level is low for\nlong."
    text = f"Ann: {said}\nTom: Why?\nAnn: {said}"
    assert said_in(text) == [("Ann", " ".join(said.split())), ("Tom", "Why?"), ("Ann", " ".join(said.split()))]


def test_a_chat_of_one_message_loses_its_system_lines():
    lines = ("Ann created group", "Ann added Tom", "Ann Lee: The fair is on Friday.")
    assert said_in("".join(f"04/03/2025, 09:12 - {line}\n" for line in lines)) == [
        ("Ann Lee", "The fair is on Friday.")
    ]


def test_long_speeches_keep_their_speakers():
    assert (
        speakers_of("Ann Lee: I begin.", *SAID * 3, "Tom Reid: I reply.", *SAID) == ["Ann Lee"] * 13 + ["Tom Reid"] * 5
    )


def test_a_long_meeting_is_no_screenplay():
    text = ("ANN: Who pays for it?\nTOM: I do.\n" * 5 + "\n(Laughter)\n") * 40
    cluster = Cluster.of_documents("meeting", [Document(text)])
    assert (cluster.screenplay, cluster.documents[0].kind) == (None, Kind.CONVERSATION)


def test_turns_among_stage_directions_are_a_screenplay():
    text = ("Ann: Who pays for it?\nTom: I do.\n" * 5 + "\n(Ann walks out into the rain.)\n") * 40
    assert Cluster.of_documents("film", [Document(text)]).screenplay is not None


@pytest.mark.parametrize(
    "text",
    [
        "Name: Ann Lee\nAge: 40\nCity: Orrin\n" * 3,
        "Colour: red\nWeight: 4 kg\nMaker: Acme\n" * 3,
        "Reason for visit: I have a cough.\nAllergies: I have none.",
        "Gross Margin: The share of revenue that is left.\nNet Income: What is left after tax.",
        "Step 1: You lift the slate.\nStep 2: You nail it.\nTip: Wear your gloves.\n" * 3,
        "Kubernetes: A system for containers.\nGrafana: A tool for charts.",
        "Strengths: I am patient.\nHealth: Good.\nHobbies: I sail.",
        "Shipping: Where is my order?\nRefunds: How do I get one?",
        "[Verse] I walk the line.\n[Chorus] You are mine.\n" * 3,
        "Ann Lee: Chair\nTom Reid: Treasurer",
        "2025-03-04 09:12:05 INFO: started\n2025-03-04 09:12:06 ERROR: you have no disk\n" * 2,
        "04/03/2025 09:12 - The crew arrived.\n04/03/2025 10:40 - We put the fire out.",
        "Welcome 9:00\nAnn opens the day.\nLunch 12:30\nWe eat in the hall.",
        "10:30 am: We set out.\n11:15 am: We rest.\n2:00 pm: We are home.",
        "Ann Lee\n12 High Street\n\nTom Reid\n4 Low Road\n\nDear Tom,\nI write to resign.",
        "parser: Fix a crash on empty input.\ncli: Add an option.\nparser: Keep comments.\n" * 2,
        "Requires-Dist: numpy of any version\nProvides-Extra: docs\n" * 4,
        "len: The length of the I/O buffer.\nder: The bytes to decode.\nlen: Set on return.\n" * 3,
        "20030123: We fixed the options.\n20051107: I added a test.",
        "Ann Lee: Ann runs the depot.\nTom Reid: Tom keeps the books.",
        "- Ann: Call the agent.\n- Tom: Get a quote.\n- Ann: Sign the lease.",
        "Ann Lee\tRuns the depot.\nTom Reid\tKeeps the books.",
        "I love it.\nAnn Lee\nWe hate it.\nTom Reid\nI use it daily.\nMary Olm",
        "Kettle A\nPros: I like the lid.\nKettle B\nCons: I burnt my hand.",
        "Background\nWe own a roof.\nRecommendation\nWe should mend it.\n" * 3,
    ],
)
def test_forms_glossaries_logs_and_letters_are_no_conversations(text):
    document = Document(text)
    assert document.body is document
    assert not any(block.speaker for block in document.blocks)


@pytest.mark.parametrize(
    "stamp",
    [
        "[04.03.25, 09:12:05] ",
        "\u200e[3/4/25, 9:12:05\u202fAM] ",
        "[2025-03-04, 9:12:05 p.m.] ",
        "[04/03/2025 09.12.05] ",
        "[09:12, 04/03/2025] ",
        "04/03/2025 à 09:12 - ",
        "4/3/25, 9:12 p.\u00a0m. - ",
        "04-03-2025 09:12 - ",
        "2025. 3. 4. 오전 9:12 - ",
    ],
)
def test_a_chat_loses_its_dates_in_any_spelling(stamp):
    text = f"{stamp}mum: Is it 5.30?\nTom: said so\n{stamp}Work: yes"
    assert said_in(text) == [("mum", "Is it 5.30?"), ("mum", "Tom: said so"), ("Work", "yes")]


def test_a_title_in_brackets_above_timed_rows_is_no_speaker():
    names = ["Ann Lee", "Tom Reid"] * 2
    rows = (f"09:0{at}\t{name}\t{words}" for at, (name, words) in enumerate(zip(names, SAID, strict=True)))
    assert speakers_of("[LINE] Chat history in Roof", "", *rows) == ["", *names]
