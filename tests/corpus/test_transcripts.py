"""Captions, transcripts and chats as programs export them."""

import docx
import pytest

from bartgraphsumm import read
from bartgraphsumm_english.kinds import Kind


def document_of(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read(tmp_path / name)


def subrip(*captions):
    return "\n".join(f"{at}\n00:00:{at:02},000 --> 00:00:{at:02},900\n{text}\n" for at, text in enumerate(captions, 1))


def set_aside(document):
    return [(block.reason, block.words) for block in document.blocks if block.reason not in ("", "date and time")]


@pytest.mark.parametrize(
    ("captions", "text"),
    [
        (
            ["It burst", "It burst\nits banks", "It burst\nits banks\ntoday.", "today.\nWe left."],
            "It burst its banks today. We left.",
        ),
        (["Stop.\nNo.", "No.\nNo.", "No.\nNo.", "No.\nGo."], "Stop. No. No. No. Go."),
        (
            [" \nit<00:00:01.400><c> burst</c>", "it burst\n ", "it burst\nits banks", "its banks\n "],
            "it burst its banks",
        ),
        (["It", "It burst", "It burst today."], "It burst today."),
        (["<u>It</u> burst.", "It <u>burst.</u>"], "It burst."),
        (["No.", "No.", "Row, row\nthe boat.", "Row, row\nthe boat."], "No. No. Row, row the boat. Row, row the boat."),
        (
            ["Rates < 5 or > 9, x <y and z> 3,", "-5 degrees and\n-$4 or", "12"],
            "Rates < 5 or > 9, x <y and z> 3, -5 degrees and -$4 or 12",
        ),
        (["It is [not] [inaudible] pounds [coughs] now."], "It is [not] [inaudible] pounds now."),
        (["[Music]", "Our [net] income", "rose. [applause]", "[We] paid."], "Our [net] income rose. [We] paid."),
        (["[Stone] I refuse.", "[Door Opens] Why?", "[Reed] said so."], "Stone: I refuse.\nWhy? [Reed] said so."),
        (["[Bo, whispering] No [laughs], never.", "[Wind] It blew."], "Bo: No, never.\nIt blew."),
        (["Last week\nI sold it.", "Next year\nI buy."], "Last week I sold it. Next year I buy."),
        (["Hold On\nTo it", "Let Go\nOf it", "Hold On\nTo me"], "Hold On To it Let Go Of it Hold On To me"),
        (["- How many?\n- 5.", "-Who? -Me."], "How many?\n5.\nWho?\nMe."),
        (["-How many?\n-20 men.", "-It fell to\n-5 degrees."], "How many?\n20 men.\nIt fell to -5 degrees."),
        (['{\\an8}<font color="red">(door opens)</font>', "We sail\n(but not today)"], "We sail (but not today)"),
        ([">> ANN: IT BURST.", "WE LEFT. >> I SAW IT."], "ANN: IT BURST. WE LEFT.\nI SAW IT."),
        (
            ["Ann: We sell, and", "bo_k: I refuse, so", "Lee, Tom (he/him): I pay."],
            "Ann: We sell, and\nbo_k: I refuse, so\nLee, Tom (he/him): I pay.",
        ),
        (["Ann: We sell.", "Today.", "Tom: I pay.", "All of it."], "Ann: We sell. Today.\nTom: I pay. All of it."),
        (["Ann: We sell.", "Tom: So", "I refuse.", "Ann: Why?"], "Ann: We sell.\nTom: So\nI refuse.\nAnn: Why?"),
        (["[SPEAKER_00]: We sell.", "- [Narrator] They did.", "[Music]"], "SPEAKER_00: We sell.\nNarrator: They did."),
        (["<v Ann>We sell.\nTom: listen.</v>", "<v >I refuse.</v>"], "Ann: We sell. Tom: listen.\nI refuse."),
        (["Ann: So", "Big Room - 3rd floor: We pay."], "Ann: So\nBig Room - 3rd floor: We pay."),
        (["Page: So", "Ann: No", "Page: We pay."], "Page: So\nAnn: No\nPage: We pay."),
        (["We need\ntwo things: slates.", "Note: they cost."], "We need two things: slates. Note: they cost."),
    ],
)
def test_captions_give_what_was_said_once(tmp_path, captions, text):
    assert document_of(tmp_path, "a.srt", subrip(*captions)).body.text == text


def test_a_sentence_has_the_time_of_the_caption_in_which_it_starts(tmp_path):
    document = document_of(tmp_path, "a.srt", subrip("Ann: It burst", "Ann: today. We", "Ann: left.", "Ann: All did."))
    assert [each.block.shift_at(each.start).seconds for each in document.sentences] == [1, 2, 4]


def test_the_names_of_cues_are_no_words_and_comments_are_notices(tmp_path):
    cues = "3f1c9a52-1111-2222-3333-444455556666/12-0\n0:0:3.1 --> 0:0:5.0\n<v &#201;mile>We sell.</v>\n\n"
    cues += "end\n0:1:2.0 --> 0:1:4.0\n<v Bo>No."
    document = document_of(tmp_path, "a.vtt", f"WEBVTT\nKind: captions\n\nNOTE a draft\n\nSTYLE\n::cue {{}}\n\n{cues}")
    assert (document.body.text, set_aside(document)) == ("Émile: We sell.\nBo: No.", [("comment", "a draft")])
    assert [block.seconds for block in document.body.blocks] == [3, 62]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["0:0:3.0 --> 0:0:4.120\nLee, Ann\nWe close in May.", "0:1:5.50 --> 0:1:9.8\nDov van Hallam\nI book the van."],
        [
            "0:0:3.0 --> 0:0:4.1",
            "Lee, Ann",
            "We close in May.",
            "0:1:5.5 --> 0:1:9.8",
            "Dov van Hallam",
            "I book the van.",
        ],
        [
            *("March 4, 2025, 9:00AM", "1m 9s", "\nLee, Ann started transcription"),
            *("\nLee, Ann   0:03\nWe close in May.", "\nDov van Hallam   1:05\nI book the van."),
            "\nLee, Ann stopped transcription",
        ],
    ],
)
def test_teams_transcripts_in_word_give_turns_without_times(tmp_path, paragraphs):
    word = docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(tmp_path / "a.docx")
    body = read(tmp_path / "a.docx").body
    assert (body.text, body.kind) == ("Lee, Ann: We close in May.\nDov van Hallam: I book the van.", Kind.CONVERSATION)
    assert [block.seconds for block in body.blocks] == [3, 65]


def test_a_deposition_in_word_loses_the_numbers_of_its_lines(tmp_path):
    word = docx.Document()
    for number, line in enumerate(["Q.\tWho paid for the", "roof?", "MR. OLM:\tObjection.", "A.\tI did."], 1):
        word.add_paragraph(f"{number}\t{line}")
    word.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx").text == "Q: Who paid for the roof?\nMR. OLM: Objection.\nA: I did."


def test_what_whatsapp_wrote_is_set_aside_with_its_reason(tmp_path):
    messages = [
        'Ann created group "Fair: 2025"',
        "Ann: Messages and calls are end-to-end encrypted.",
        "Ann: I bake. <This message was edited>",
        "Tom: <Media omitted>",
        "Tom: live location shared",
        "Tom: This message was deleted",
        "Tom: \u200eYou added Bo",
        "Bo: Look \u200eimage omitted",
        "~ Jo: \u200e~ Jo left",
        "Bo: Lease 2.pdf • \u200e4 pages \u200e<attached: 00000012-Lease 2.pdf>",
    ]
    document = document_of(tmp_path, "a.txt", "".join(f"04/03/2025, 09:12 - {each}\n" for each in messages))
    assert document.body.text == "Ann: I bake.\nBo: Look"
    assert [reason for reason, _ in set_aside(document)] == [
        *("system message", "system message", "edit mark", "attachment", "attachment", "deleted"),
        *("system message", "attachment", "system message", "attachment"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "00:00:00\n\nAnn: We sell.\nTom: I refuse.\n\n00:05:00\n\nTranscription ended after 00:05:12",
        "Ann  0:00\nWe sell.\n\nTom  0:12\nI refuse.\n\nTranscribed by https://otter.ai",
        "Ann (00:00):\nWe sell.\n\nTom (00:12):\nI refuse.",
        "00:03:12\t From  Ann : We sell.\n00:03:15\tTom:\tI refuse.",
        '10:03:12 From Ann to Everyone:\n\tWe sell.\n10:03:15 From Tom to Ann:\n\tReplying to "We"\n\n\tI refuse.',
        "Ann\n  10:32 AM\nWe sell. (edited)\n2 replies\nTom\n  10:33 AM\nI refuse.",
        "Ann\n:palm_tree:  2 days ago\nWe sell.\n:+1:\n2\nTuesday, March 4th\nTom\n  1 day ago\nI refuse.",
        "[Yesterday 9:14 AM] Ann\nWe sell.\n like 1\n[9:15 AM] Tom\nI refuse.",
        "Ann\n0 minutes 4 seconds0:04\nAnn 0 minutes 4 seconds\nWe sell.\nTom 0 minutes 9 seconds\nI refuse.",
        "98 Ann: We\n99 sell.\n100 Tom:\n101 I\nrefuse.",
        "[10:03] <Ann> We sell.\n[10:03] *** Tom has joined #boats\n[10:04] <@Tom> I refuse.",
        "0:00:01.000,0:00:02.000\nAnn: We sell.\n\n0:00:03.000,0:00:04.000\nTom: I refuse.",
        "[0.00s -> 2.00s] Ann: We sell.\n[2.00s -> 4.00s] Tom: I refuse.",
    ],
    ids=[
        *("Meet", "Otter", "Rev", "Zoom's old chat", "Zoom's chat", "Slack", "Slack's thread", "Teams' chat"),
        *("Teams' recap", "numbered lines", "IRC", "SBV", "Whisper"),
    ],
)
def test_every_export_reads_as_the_plain_conversation(tmp_path, text):
    assert document_of(tmp_path, "a.txt", text).body.text == "Ann: We sell.\nTom: I refuse."


@pytest.mark.parametrize(
    "text",
    [
        "Intro\n0:00\nbread goes\n0:03\nstale\nChapter 2: Why\n1:01\nso fast\n",
        "Intro\n0:000 secondsbread goes\n0:1111 secondsstale\nChapter 2: Why\n1:011 minute, 1 secondso fast\n",
    ],
)
def test_a_video_s_page_gives_its_words_without_its_times_and_chapters(tmp_path, text):
    document = document_of(tmp_path, "a.txt", text)
    assert document.body.text.split() == ["Intro", "bread", "goes", "stale", "so", "fast"]
    assert set_aside(document) == [("chapter", "Chapter 2: Why")]


@pytest.mark.parametrize("line", ["and the barn", "We sell.", "Tom: Why?"])
def test_words_on_a_second_line_are_no_chapter(tmp_path, line):
    assert line in document_of(tmp_path, "a.txt", f"Sale\n0:00\nSo\n0:03\nthe hall\n{line}\n0:06\nYes\n").body.text


def test_names_above_some_of_the_times_are_no_chapters(tmp_path):
    document = document_of(tmp_path, "a.txt", "Ann Lee\n0:00\nWe sell.\n0:03\nToday.\nTom Fox\n0:06\nI refuse.\n")
    assert [block.speaker for block in document.body.blocks] == ["Ann Lee", "Ann Lee", "Tom Fox"]


def test_an_article_that_quotes_a_caption_stays_an_article(tmp_path):
    text = f"A caption has a number and two times.\n\n{subrip('Hello.')}\nPlayers show it for that long."
    assert document_of(tmp_path, "a.txt", text).text == text


def test_webex_names_its_speakers_above_the_times(tmp_path):
    captions = [('"Ann Lee" (17)', "We sell."), ('"" (0)', "No."), ('"bo" (4)', "I pay.")]
    cues = (f"{at} {who}\n00:00:0{at}.000 --> 00:00:0{at}.900\n{words}" for at, (who, words) in enumerate(captions))
    assert (
        document_of(tmp_path, "a.vtt", "\n\n".join(["WEBVTT", *cues])).body.text == "Ann Lee: We sell.\nNo.\nbo: I pay."
    )


def test_the_times_of_a_file_that_is_cut_short_are_not_said(tmp_path):
    assert document_of(tmp_path, "a.srt", subrip("We sell.") + "\n2\n00:00:02,000 --> 0").body.text == "We sell."


def test_captions_that_roll_within_one_line_give_each_word_once(tmp_path):
    captions = subrip("A lorry hit the bridge at noon", "the bridge at noon and two lanes", "and two lanes are shut.")
    assert document_of(tmp_path, "news.srt", captions).text == "A lorry hit the bridge at noon and two lanes are shut."


@pytest.mark.parametrize("name", ["Stone", "émile"])
def test_a_caption_s_speaker_may_cut_in_once_under_one_word(tmp_path, name):
    captions = subrip("Ann: We should sell", "the hall, and", f"{name}: I refuse", "to sell.", "Ann: Why?")
    assert [block.speaker for block in document_of(tmp_path, "talk.srt", captions).blocks] == ["Ann", name, "Ann"]


@pytest.mark.parametrize("names", [["Reed", "Stone"], ["Ann Lee", "émile"], ["dov hallam", "bo_k"]])
def test_the_words_above_every_caption_are_its_speakers(tmp_path, names):
    captions = subrip(f"{names[0]}\nThe clinic shuts in May.", f"{names[1]}\nI will ring them.")
    assert [block.speaker for block in document_of(tmp_path, "talk.srt", captions).blocks] == names


@pytest.mark.parametrize(
    "name",
    ["Smith, John A.", "Karen S.", "Bill Turner, Sr.", "Will", 'Robert "Bob" Hale', "Ana Paz de la Torre y Ruiz"],
)
@pytest.mark.parametrize(
    "form", ["0:0:{0}.0 --> 0:0:{0}.900\n{1}\n{2}\n\n", "{1}\n0:0{0}\n{2}\n", "{1}   0:0{0}\n{2}\n\n"]
)
def test_a_name_above_its_words_may_have_a_stop_a_nickname_or_many_particles(tmp_path, name, form):
    turns = [("Ann Lee", "We should sell the hall."), (name, "I refuse to sell."), ("Ann Lee", "Why do you?")]
    text = "".join(form.format(number, *turn) for number, turn in enumerate(turns))
    assert [(block.speaker, block.words) for block in document_of(tmp_path, "talk.txt", text).body.blocks] == turns
