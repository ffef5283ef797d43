import json

import pytest
from lxml import etree

from bartgraphsumm.corpus.documents import read_screenplay_lines
from bartgraphsumm.screenplay.cast import cast_of
from bartgraphsumm.screenplay.extraction import Extraction, extract, text_of
from bartgraphsumm.screenplay.script import Element, screenplay_of
from bartgraphsumm.screenplay.script_text import ScriptText
from bartgraphsumm.screenplay.story import Story
from bartgraphsumm_english.kinds import Kind


@pytest.fixture(scope="module")
def sample_script(ferry):
    return screenplay_of(read_screenplay_lines(ferry))


def spoken_by(*cues):
    """Each speaks in a scene of their own."""
    return tuple(each for cue in cues for each in (Element("scene", "INT. MILL"), Element("speech", "Yes.", cue)))


def test_cast_lists_the_most_important_first_and_draws_who_meets(cli, ferry, tmp_path):
    outcome = cli("screenplay", "cast", ferry, "--picture", tmp_path / "cast.svg")
    maud, teo, *others = map(json.loads, outcome.stdout.splitlines())
    assert teo == {
        "name": "Teo",
        "speeches": 3,
        "scenes": 6,
        "description": "Teo, a boy of twelve, runs out of the dark with a violin case.",
    }
    assert [each["name"] for each in (maud, *others)] == ["Maud", "Ansel", "Harbor Master"]
    assert {"Maud", "Harbor Master", "6"} <= set(etree.parse(tmp_path / "cast.svg").getroot().itertext())
    assert cli("screenplay", "cast", ferry, "--picture", tmp_path / "cast.doc").is_refusal(".svg")


def test_a_script_without_speeches_has_no_cast(cli, tmp_path):
    (tmp_path / "a.fountain").write_text("EXT. POND - DAY\n\nA heron waits.\n")
    assert cli("screenplay", "cast", tmp_path / "a.fountain").is_refusal("nobody")


@pytest.mark.parametrize(
    ("cues", "cast"),
    [
        (["ROSK", "ROSK", "DR. ROSK", "IVO ROSK", "ROSK'S VOICE"], {"Rosk": 5}),
        (["MARLEN"] * 10 + ["MARELN", "MAR LEN"], {"Marlen": 12}),
        (["ROSK", "ROSK", "MRS. ROSK", "ROSK'S LAWYER"], {"Rosk": 2, "Mrs. Rosk": 1, "Rosk's Lawyer": 1}),
        (["IVO ROSK", "UNA ROSK"], {"Ivo Rosk": 1, "Una Rosk": 1}),
        (["COP 1", "COP 2", "MAN", "OLD MAN"], {"Cop 1": 1, "Cop 2": 1, "Man": 1, "Old Man": 1}),
        (["IVO", "UNA", "IVO & UNA", "14.", "CONTINUED"], {"Ivo": 2, "Una": 2}),
        (["MCBRAE", "FBI AGENT", "O'DAY", "2ND COP"], {"McBrae": 1, "FBI Agent": 1, "O'Day": 1, "2nd Cop": 1}),
    ],
)
def test_aliases_are_joined_and_other_people_are_not(cues, cast):
    assert {each.name: each.speeches for each in cast_of(spoken_by(*cues))} == cast


def test_a_name_is_spelt_as_the_prose_spells_it_and_described_where_it_is_introduced():
    action = ["A note for DeWitt lies there.", "We see IVO DEWITT, 50, a miller. He LIMPS.", "DEWITT'S hat falls."]
    (character,) = cast_of((*(Element("action", text) for text in action), *spoken_by("DEWITT")))
    assert (character.name, character.full_name) == ("DeWitt", "Ivo DeWitt")
    assert character.description == "Ivo DeWitt, 50, a miller. He limps."


@pytest.mark.parametrize(
    ("paragraphs", "prose"),
    [
        (["We SEE that the door SLAMS."], "The door slams."),
        (["CLOSE ON a knife.", "A beat."], "A knife."),
        (["Ivo smashes the camera.", "SHOTS ring out."], "Ivo smashes the camera. Shots ring out."),
        (["IVO (40s) calls the FBI."], "Ivo calls the FBI."),
        (["Ivo opens the box and finds --", "-- a key."], "Ivo opens the box and finds a key."),
        (["Ivo looks up to see --", "The MILL on fire."], "Ivo looks up to see the mill on fire."),
        (["Ivo takes the key and runs into:"], "Ivo takes the key."),
        (["FIND Ivo at the wheel."], "Ivo at the wheel."),
        (["Ivo writes 'we are lost' on the wall."], "Ivo writes 'we are lost' on the wall."),
        (["IVO", "dives in."], "Ivo dives in."),
    ],
)
def test_action_becomes_prose(paragraphs, prose):
    story = Story((*(Element("action", text) for text in paragraphs), *spoken_by("IVO")))
    assert story.prose(story.statements[:-1]) == prose


def test_among_several_people_a_speech_is_for_the_one_who_answers():
    speeches = [Element("speech", "Yes.", cue) for cue in ("IVO", "UNA", "IVO", "ROSK")]
    story = Story((Element("scene", "INT. MILL"), *speeches))
    assert [each.listener for each in story.statements] == ["", "Ivo", "", ""]


def test_a_broadcast_is_for_nobody_in_the_scene():
    speeches = [Element("speech", "Rain is coming.", cue) for cue in ("IVO", "RADIO ANNOUNCER")]
    assert [each.listener for each in Story((Element("scene", "INT. MILL"), *speeches)).statements] == ["", ""]


def test_the_salient_extract_is_half_of_the_scripts_own_passages(sample_script):
    salient, whole = (extract(sample_script, Extraction(keep)) for keep in ("salient", "all"))
    assert salient == [passage for passage in whole if passage in salient]
    assert 0.4 < len(text_of(salient)) / len(text_of(whole)) < 0.7


def test_an_offset_has_its_scene(sample_script):
    script = ScriptText(sample_script)
    assert str(script.scene_at(script.document.text.index("EXT. RIVER"))) == "Scene 3: EXT. RIVER - NIGHT"
    assert script.scene_at(script.document.text.index("EXT. RIVER") - 1).number == 2


def test_a_scripts_document_knows_its_speakers_and_scenes():
    script = (
        Element("action", "Dawn."),
        Element("scene", "INT. MILL"),
        Element("action", "Note: IVO limps. He sits."),
        Element("speech", "Go. Now.", "IVO"),
    )
    document = ScriptText(script).document
    assert document.kind is Kind.SCREENPLAY
    assert [(each.role.value, each.speaker, each.words, each.scene) for each in document.blocks] == [
        ("paragraph", "", "Dawn.", 0),
        ("heading", "", "INT. MILL", 1),
        ("paragraph", "", "Note: Ivo limps. He sits.", 1),
        ("turn", "Ivo", "Go. Now.", 1),
    ]


def test_each_passage_stands_at_its_place_in_the_scripts_document(sample_script):
    script = ScriptText(sample_script)
    texts = [script.document.text[place.start : place.end] for place in script.places]
    assert texts == [passage.text for passage in script.passages]
