"""The rules of news run only on news, and a text's point is never taken for furniture."""

import pytest

from bartgraphsumm.selection.baselines import extract
from bartgraphsumm_english.blocks import Block, Role
from bartgraphsumm_english.document import Document
from bartgraphsumm_english.furniture import is_caption, is_furniture
from bartgraphsumm_english.points import is_credential

FILLER = (
    "The car park was resurfaced last week by a firm from the mainland. "
    "The spring open day drew a good crowd despite the rain. Several coats are still waiting in the lost property box."
)
NEWS = (
    'OBAN (AP) — A ferry sank near Oban on Monday night. "We saw no rocks," the captain said. '
    "Divers searched the wreck until dawn. I once took that ferry myself."
)
TALK = (
    "hi everyone and welcome back to the channel please subscribe so that you never miss a video okay so today we are "
    "talking about bread you should not add salt straight to the yeast because salt slows the yeast down and the "
    "bread stays flat so mix the salt into the flour first and give the bread an hour to rise that is all for today "
    "thanks for watching and see you next time"
)


@pytest.mark.parametrize(
    "point",
    [
        "We will close the workshop for good on 30 June.",
        "Can you send me the signed lease by Friday?",
        "Sign up by Friday at https://example.org/fair.",
        "Please write to clerk@example.org before 3 May.",
        "I resign.",
    ],
)
@pytest.mark.parametrize("letter", ["{point} {filler}", "Dear all,\n\nI hope you are well. {filler} {point}\n\nIlse"])
def test_a_letter_keeps_its_point(letter, point):
    assert point in extract([letter.format(point=point, filler=FILLER)], "salient", 25)


@pytest.mark.parametrize("signature", ["Kind regards,\nIlse Varrow\nPartner", "Thanks, Ilse", "Ann"])
def test_a_footer_gives_way_to_the_letter_and_its_postscript(signature):
    own, postscript = "The survey found damp in the cellar.", "P.S. The seller has cut the price."
    footer = "We will never ask you to pay by phone. Please leave us a review."
    letter = f"Hi Tom,\n\n{own}\n\n{signature}\n\n{postscript}\n\n{footer}"
    assert extract([letter], "salient", 22) == f"{own} {postscript}"


@pytest.mark.parametrize("above", ["Best Practice", "Grace Period", "See below.\n\nThanks,\nIlse"])
def test_what_follows_a_heading_or_is_pointed_to_is_no_footer(above):
    point = "You must pay the rent by Friday."
    ending = "\n\nIlse" if above == "Grace Period" else ""
    assert point in extract([f"Hi Tom,\n\n{FILLER}\n\n{above}\n\n{point}{ending}"], "salient", 22)


@pytest.mark.parametrize("answer", ["We have turned it down.", "We have decided to take both."])
def test_a_letter_s_decision_comes_only_with_what_it_is_about(answer):
    offer = "The supplier offered a cheaper veneer for the doors and a thinner board for the shelves."
    summaries = [extract([f"Dear Tom,\n\n{FILLER} {offer} {answer}"], "salient", words) for words in (15, 25, 45)]
    assert any(answer in each for each in summaries)
    assert all(offer in each for each in summaries if answer in each)


def test_a_letter_among_news_keeps_its_voice_and_the_news_loses_its_aside():
    point = "We will close the ferry office for good on 30 June."
    summary = extract([NEWS, f"Dear all,\n\n{point} {FILLER}"], "salient", 45)
    assert point in summary
    assert "myself" not in summary


def test_a_long_speech_among_news_does_not_say_i_for_nobody():
    speech = " ".join(f"I sailed the ferry near Oban on night {number} of the storm." for number in range(30))
    assert "I sailed" not in extract([f"{NEWS} {FILLER}", speech], "salient", 45)


def test_nothing_is_dropped_where_all_fits():
    text = "Thank you for your form. The board met. Why so late? It is refused. Level 1 is shut. Level 1 is shut again."
    assert extract([text], "salient", 100) == text


def test_an_update_outweighs_the_background():
    lawsuit = "Getty Images sued the Oban Herald on Monday over copied photographs."
    update = "Update: The Herald has agreed to pay and the case is over."
    assert extract([f"{lawsuit}\n\n{FILLER}\n\n{update}"], "salient", 25) == f"{lawsuit} {update}"


def test_single_quotation_marks_give_what_double_ones_do():
    text = f'A fire destroyed the boathouse.\n\n"We will rebuild it," the mayor said.\n\n{FILLER}'
    assert extract([text.replace('"', "'")], "salient", 25) == extract([text], "salient", 25).replace('"', "'")


@pytest.mark.parametrize("text", [TALK, TALK.upper()])
def test_speech_without_full_stops_gives_its_topic(text):
    summary = extract([text], "salient", 40).lower()
    assert "bread" in summary
    assert not any(word in summary for word in ("welcome", "subscribe", "watching"))


def test_speech_without_full_stops_is_not_cut_at_a_negation():
    pieces = [each.text for each in Document(TALK).sentences]
    assert " ".join(pieces) == TALK
    assert any("you should not add salt straight to the yeast" in piece for piece in pieces)


@pytest.mark.parametrize(
    "sentence",
    [
        "Getty Images sued the Oban Herald on Monday.",
        "The Herald was sued by Getty Images.",
        "Getty Images, the photo agency, cut forty jobs.",
        "An AP photo of the wreck won a prize.",
        "Correction: The ferry carried twelve people, not twenty.",
        "Update: The captain has been released.",
        "This story was made up by the editor, the court heard.",
        "The figures paint a grim picture: exports have halved.",
        "A photograph by Ann Reid sold for 9,000 pounds.",
        "The council put the report at https://example.org/report on Monday.",
        "The mail came from boss@example.org, police said.",
        "Sign up by Friday to keep your place.",
        "Bring cash (credit cards are not taken).",
        "Share prices fell on the latest news.",
        "All rights reserved, the label said, but the judge disagreed.",
        "More bad news: the harbour stays shut.",
        "The Herald was fined because its site uses cookies without consent.",
        "The Herald will close the daily email newsletter.",
    ],
)
def test_a_story_with_the_words_of_furniture_is_no_furniture(sentence):
    assert not is_furniture(sentence, is_in_news=True)
    assert not is_caption(sentence)


@pytest.mark.parametrize(
    "line",
    [
        "Divers at the wreck (Ann Reid/Getty Images)",
        "Divers at the wreck. Getty Images",
        "Photograph: Ann Reid/AFP",
        "Photo by Ann Reid",
        "ann.reid@example.org",
        "Read more: https://example.org/ferry",
        "Follow Ann Reid on Twitter.",
        "Sign up for our daily newsletter.",
        "This story has been updated.",
        "RELATED: Ten ferries that sank",
    ],
)
def test_a_credit_or_an_appeal_is_furniture_in_any_text(line):
    assert is_furniture(line)


@pytest.mark.parametrize("sentence", ["Your subscription ends on 3 May.", "We have changed our privacy policy."])
def test_a_word_to_the_reader_is_furniture_only_in_news(sentence):
    assert is_furniture(sentence, is_in_news=True)
    assert not is_furniture(sentence)


@pytest.mark.parametrize(
    "point",
    [
        "I quit.",
        "We're moving to Leeds.",
        "Do not use the lift.",
        "Hello Sam, the concert is off on Friday.",
        "Thank you for the offer, which I must decline.",
    ],
)
def test_a_short_or_a_polite_point_at_a_letters_end_is_kept(point):
    assert point in extract([f"Dear all,\n\nI hope you are well. {FILLER} {point}\n\nIlse"], "salient", 24)


def test_a_sites_own_word_does_not_outweigh_the_article_beside_it():
    article = " ".join(f"Divers searched part {number} of the ferry in the harbour." for number in range(40))
    assert extract([article, "Please send us your form by Friday."], "salient", 12) in article


@pytest.mark.parametrize(
    "note",
    [
        "Editor's note: The boat was raised after this story was published.",
        "UPDATE - The boat was raised on Friday.",
        "EDIT: The boat was raised on Friday.",
        "This story has been updated: the boat was raised on Friday.",
        "This article was corrected to say that the boat was raised.",
    ],
)
def test_a_note_that_overrules_the_news_is_kept(note):
    assert note in extract([f"{NEWS} {FILLER}\n\n{note}"], "salient", 30)


@pytest.mark.parametrize(
    ("sentence", "is_of_page"),
    [
        ("Updated: March 3, 2025 at 4:12 p.m.", True),
        ("Copyright 2025 Oban Herald.", True),
        ("By continuing, you agree to our use of cookies.", True),
        ("Editor's note: This story contains descriptions of violence.", True),
        ("Updated figures show that 14 people were hurt.", False),
        ("All rights reserved by publishers will lapse in May.", False),
    ],
)
def test_a_pages_stamps_are_told_from_its_story(sentence, is_of_page):
    assert is_furniture(sentence) is is_of_page


@pytest.mark.parametrize("label", ["CANCELLED —", "NOT APPROVED -", "MYTH –"])
@pytest.mark.parametrize("method", ["salient", "lexrank"])
def test_a_status_in_capitals_is_not_cut_off_as_a_dateline(label, method):
    line = f"{label} The fair is on the school field on 3 May."
    assert extract([line], method, 30) == line


@pytest.mark.parametrize("method", ["salient", "lexrank"])
def test_a_paragraph_keeps_the_box_of_its_heading(method):
    lines = ["☐ Option A", "The tenant buys the house.", "☒ Option B", "The tenant leaves."]
    form = Document.of_blocks(Block(Role.PARAGRAPH if line.endswith(".") else Role.HEADING, line) for line in lines)
    assert extract([form], method, 30) == "☐ Option A: The tenant buys the house. ☒ Option B: The tenant leaves."


def test_a_greeting_does_not_hide_the_point_of_a_voice_note():
    note = f"hello everyone our main sponsor has pulled out and the festival is cancelled this year {TALK}"
    assert "the festival is cancelled" in extract([note], "salient", 45)


@pytest.mark.parametrize(
    ("text", "claim", "rest"),
    [
        ("Ann: Can you cover my shift on Saturday?\nBo: No, sorry.\nAnn: {filler}\nBo: Good.", "my shift", "Bo: No"),
        (
            "Ann: Will you sign the lease today?\nBo: Yes. But only if they mend the roof.\nAnn: {filler}\nBo: Good.",
            "Yes",
            "only if",
        ),
        ("Ann: The roof costs 40,000 pounds.\nAnn: Sorry, I meant 14,000.\nBo: {filler}\nAnn: Good.", "40,", "14,"),
        ("The pool will close for good on 30 June.\n\nThat is not true.\n\n{filler}", "will close", "not true"),
        ("The pool will close in June. This is quite untrue and always has been. {filler}", "will close", "untrue"),
        ("We will close the pool on 30 June. That is, if the grant fails. {filler}", "will close", "if the grant"),
    ],
)
def test_a_sentence_comes_only_with_what_answers_or_limits_it(text, claim, rest):
    summaries = [extract([text.format(filler=FILLER)], "salient", words) for words in range(14, 45, 5)]
    assert any(claim in each for each in summaries)
    assert all(rest in each for each in summaries if claim in each)


def test_speech_without_full_stops_is_cut_at_an_okay_that_turns_the_talk():
    text = f"it means a lot okay so bread that stays flat in the tin is not okay {TALK}"
    pieces = [each.text for each in Document(text).sentences]
    assert pieces[0] == "it means a lot"
    assert "is not okay" in pieces[1]


def test_speech_without_full_stops_is_not_cut_after_a_condition():
    advice = "if the chain is worn you should replace it"
    text = f"{TALK} you can check the chain with a cheap gauge and {advice} before it ruins the cassette"
    assert any(advice in each.text for each in Document(text).sentences)


@pytest.mark.parametrize("method", ["lexrank", "textrank", "mmr"])
def test_a_ranker_keeps_short_sentences_where_all_fits(method):
    text = "I've sold the house. We move to Leeds on 4 June."
    assert extract([text], method, 30) == text


@pytest.mark.parametrize("opening", ["The church organ is the only item tonight.", "We are here to discuss the organ."])
def test_announcing_a_meeting_s_topic_does_not_displace_what_is_said_of_it(opening):
    offer = "Ravi Nair: I will pay for the church organ out of my own savings."
    turns = [
        f"Ann Lee: Good evening. {opening}",
        "Tom Beck: The church organ will cost 18,000 pounds to repair.",
        "Una Frey: I want to sell the church to a developer.",
        offer,
        "Ann Lee: Thank you. We will vote in June.",
    ]
    summary = extract(["\n".join(turns)], "salient", 45)
    assert offer in summary
    assert opening not in summary


def test_a_lecture_s_pleasantries_are_parted_from_its_topic():
    text = (
        "good morning everybody can you all hear me at the back I hope you had a nice weekend and found the room "
        "sorry about the late start the Roman empire fell for three reasons the empire could not pay its army so the "
        "army chose its own emperors okay see you Thursday"
    )
    assert "weekend" not in extract([text], "salient", 35)


def test_a_lone_article_keeps_a_lead_that_has_the_words_of_a_credit():
    lead = "Getty Images sued Marlow Media on Friday over 300 photos."
    assert lead in extract([f"LONDON (Reuters) - {lead} {FILLER}"], "salient", 25)


def test_a_meeting_without_full_stops_is_cut_where_its_small_talk_ends():
    point = "the warehouse move is delayed until october"
    text = (
        "hi everyone thanks for joining sorry I'm a bit late the traffic was terrible hope everybody had a good lunch "
        f"and can see my screen {point} because the new warehouse is still being wired "
        "okay that is all for today are there any questions thanks all"
    )
    assert extract([text], "salient", 25).startswith(point)


def test_a_figure_in_words_counts_for_more_than_a_year(articles):
    chosen = extract([each.read_text() for each in articles], "salient", 90)
    assert "saved eleven lives" in chosen
    assert "1871" not in chosen


@pytest.mark.parametrize(
    "standing",
    [
        "I have shopped at your Leeds branch for many years.",
        "We've been loyal customers since 2009.",
        "My family has been coming to your store for over a decade.",
    ],
)
def test_a_complaint_keeps_its_fault_before_its_writer_s_standing(standing):
    fault, demand = "The drum of the new machine split during its first wash.", "I would like a refund within 14 days."
    letter = f"Dear Sir,\n\n{standing} {fault} {demand}\n\nYours faithfully,\nR. Okafor"
    assert extract([letter], "salient", 22) == f"{fault} {demand}"
    assert standing in extract([letter], "salient", 100)


@pytest.mark.parametrize("fault", ["We have had mould for three years.", "I have lived with a leak for two years."])
def test_a_fault_that_has_lasted_for_years_is_no_credential(fault):
    assert not is_credential(fault)


def test_a_picture_that_someone_is_cited_for_is_news():
    assert is_furniture("The hiker is pictured near the summit.")
    assert not is_furniture("Police say the hiker is pictured near the summit.")
    assert not is_furniture("The hiker is pictured near the summit, his sister said.")
