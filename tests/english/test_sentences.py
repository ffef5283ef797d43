import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bartgraphsumm_english.sentences import ends_sentence, sentence_spans, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee left the U.S. on Jan. 5.", "She came back."],
        ['"Stop!" he said.', "It cost $3.50."],
        ["it rained.", "we left."],
        ["The dam opened in 1961.[1]", "It cracked.[3][4]", 'It was "safe."[citation needed]', "Nobody died.[5]: 12"],
        ["The dam opened. [1] [2, 3]", "It cracked in 1988.¹²", "It was drained.†", "Nobody died.[a]"],
        ["It cracked in a frost.12,13", "The No.1 Dam held on Sept.11 Street.", "It is 3.5 Miles long."],
        ["Varley et al. (2019) saw it, as did Orr et al. [4] and Rell et al. 2020.", "Seals agree."],
        ["It was shown by Varley et al.", "Their Figs. 2 and 3 differ, cf. Orr."],
        ["Asst. Prof. Orr cites Art. 5 and Suppl. Fig. S1.", "It is art.", "Seals agree."],
        ["She met then-Sen. Orr in Minneapolis-St. Paul.", "She had a Honda CR-V.", "It broke."],
        ["He left.", "[The mayor] stayed."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
    assert all(map(ends_sentence, sentences))


@pytest.mark.parametrize(
    "sentences",
    [
        ["It sank on Monday.", "Nobody was aboard!", "A diver went down in 2019.", "I saw it.[1]", "FBI agents came."],
        [
            "It is gone, she wrote.",
            '"I saw it sink."',
            "The ferry was old.",
            "“It leaked.”",
            "She left the U.S.",
            "The end.",
        ],
        ["Mr.Lee of St.Louis has a Ph.D. and a B.Sc. from the U.S.A. today."],
        ["See LeanIn.Org, ASP.NET, Ann.Lee@mail.example, www.Ferry.Example or player.Video.create(1) now."],
    ],
)
def test_a_sentence_ends_where_a_space_was_lost_but_not_inside_a_name(sentences):
    assert split_sentences("".join(sentences)) == sentences


@pytest.mark.parametrize("text", ["", "They met Mr.", "It sank[1]", "It cost 3.50"])
def test_an_unfinished_text_ends_no_sentence(text):
    assert not ends_sentence(text)


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(["The", "dam", "A", ".", "!", '"', "”", " ", "\n", "[1]", "¹", "12", "Mr", "al"])))
def test_sentences_hold_every_character_once(pieces):
    text = "".join(pieces)
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
