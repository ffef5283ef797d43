"""Greetings and small talk do not take the place of a talk's or a letter's point. The samples are model-written."""

import pytest

from bartgraphsumm.selection.baselines import extract
from bartgraphsumm_english.document import Document

BUSINESS = "the client has turned down the second design and wants a new design by the twelfth"
CHAT = (
    "The garden has been wonderful this summer. The twins spent most of their time in the river. "
    "Old Mr Pike still walks his terrier past the window."
)


@pytest.mark.parametrize(
    "opening",
    [
        "hi can you hear me you're on mute john there we go we'll just give it a minute for the others to join okay so",
        "morning all how was the weekend we took the kids to the beach and it rained the whole time let's get going",
        "good afternoon my name is ann hale and I want to thank the organisers for inviting me to a wonderful dinner",
        "morning everyone how's it going did anyone watch the game last night I nearly fell off the sofa "
        "and spilt my drink okay so",
    ],
)
def test_speech_without_full_stops_starts_at_its_business(opening):
    text = f"{opening} {BUSINESS} so sara takes the logo of the design and john takes the colours speak soon bye"
    summary = extract([text], "salient", 40)
    assert summary.removeprefix("okay so ").startswith("the client has turned down")
    assert "soon" not in summary


def test_a_sign_off_does_not_take_the_conclusion_with_it():
    text = (
        "the black death reached england in 1348 and killed about half the population within two years "
        "with so few workers left wages "
        "doubled within a generation and the lords could no longer keep peasants on the land "
        "so the plague ended serfdom in england thank you very much"
    )
    assert extract([text], "salient", 60) == text.removesuffix(" thank you very much")


def test_words_of_small_talk_do_not_part_a_statement_from_its_negation():
    claim = "nobody has shown that cheap instant coffee or sweet tea causes heart disease in older people"
    text = f"{BUSINESS} okay {claim} so sara takes the logo of the design and john takes the colours speak soon bye"
    assert any(claim in each.text for each in Document(text).sentences)


def test_the_weather_is_no_small_talk_where_it_is_the_subject():
    text = (
        "hello everyone and welcome to the forecast heavy rain and no sun will reach wales tonight so the rain will "
        "flood the low roads by morning and the rain moves east on friday when the rivers are at their highest "
        "the ferries stay in port thanks for watching"
    )
    assert "rain will flood" in extract([text], "salient", 35)


@pytest.mark.parametrize("news", ["The supplier has doubled the price of flour.", "Good morning, the oven has broken."])
def test_a_conversation_starts_at_its_business(news):
    turns = [
        "Ann: How was your weekend?",
        "Bo: Lovely, we went to the seaside with the kids.",
        f"Ann: {news}",
        "Bo: Then the bakery has to charge more for bread.",
        "Ann: Fine by me.",
    ]
    assert extract(["\n".join(turns)], "salient", 24) == " ".join(turns[2:4])


@pytest.mark.parametrize("greeting", ["Dear Tom,", "Tom,"])
@pytest.mark.parametrize(
    "body",
    [
        "{chat}\n\nThe board chose the Leeds site for the factory.",
        "{chat} The board chose the Leeds site for the factory.",
        "The board chose the Leeds site for the factory.\n\n{chat}",
        "{chat}\n\nAnyway, the board chose the Leeds site.\n\nThe cat downstairs had kittens.",
    ],
)
def test_a_letter_keeps_a_point_that_asks_and_promises_nothing(greeting, body):
    assert "board chose the Leeds site" in extract([f"{greeting}\n\n{body.format(chat=CHAT)}\n\nAnn"], "salient", 20)


def test_a_notice_keeps_the_date_that_follows_its_background():
    point = "The water will be off in Elm Road on Tuesday."
    background = "The company has been renewing pipes across the district. Much of the network is Victorian."
    assert point in extract([f"NOTICE TO RESIDENTS\n\n{background}\n\n{point}"], "salient", 20)
