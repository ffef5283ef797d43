"""Who is in a screenplay: each character once, with what the script says on introducing them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bartgraphsumm.screenplay.aliases import aliases_of
from bartgraphsumm.screenplay.camera import has_camera_talk, without_camera
from bartgraphsumm.screenplay.patterns import is_upper
from bartgraphsumm.screenplay.script import Screenplay, scenes_of
from bartgraphsumm.screenplay.spelling import SHOUTED_WORD, Spelling
from bartgraphsumm_english.lexicon import GENDERED_PRONOUNS, TITLES, any_of
from bartgraphsumm_english.names import names_in
from bartgraphsumm_english.sentences import split_sentences
from bartgraphsumm_english.words import LETTERS

_AGE = re.compile(r"(?:, | \()\d")
_NICKNAME = re.compile(r" [\"“]\w+[\"”]")
_DESCRIBES = re.compile(r" ?[,(]| ?(?:--|[-–—] )| is an? ")
_GOES_ON = re.compile(rf"(?i:{any_of(GENDERED_PRONOUNS)})|(?:An?|Early|Mid|Late|\d+)\b")
# A script introduces a character at one of the first mentions, or not at all.
_MENTIONS_SEARCHED = 4
# A Driver who speaks and is mentioned so often is one person, whose name that is.
_MANY_FOR_A_ROLE = 5
_WORDS_IN_A_BARE_NAME = 5


@dataclass(frozen=True)
class Character:
    """Someone who speaks in a screenplay.

    Attributes:
        name: The usual cue, as the script's prose spells it.
        speeches: How many the character has.
        scenes: The numbers of those in which the character speaks, or the action names them.
        description: The words that introduce the character. It is empty if the action never names them.
        full_name: The name with the first name or surname that the introduction adds.
        cues: All under which the character speaks.
        is_named: It is no mere role, such as Waiter.
        introduction: The number of the element that has the description.
    """

    name: str
    speeches: int
    scenes: frozenset[int]
    description: str
    full_name: str
    cues: tuple[str, ...]
    is_named: bool
    introduction: int | None


def cast_of(screenplay: Screenplay, spelling: Spelling | None = None) -> list[Character]:
    """Everyone who speaks, the most important first: by speeches and scenes together."""
    spelling = spelling or Spelling(screenplay)
    aliases = aliases_of(screenplay, spelling)
    scenes = scenes_of(screenplay)
    spoken: dict[str, list[int]] = defaultdict(list)
    actions_with: dict[str, list[int]] = defaultdict(list)
    for number, element in enumerate(screenplay):
        for usual in aliases.get(element.speaker, ()):
            spoken[usual].append(number)
        if element.kind == "action":
            for word in {word.upper() for word in LETTERS.findall(element.text) if not word.islower()}:
                actions_with[word].append(number)

    cast = []
    for usual, speeches in spoken.items():
        words = LETTERS.findall(usual)
        pattern = _mention_pattern(usual)
        mentions = [number for number in actions_with[words[-1]] if re.search(pattern, screenplay[number].text)]
        is_named = not all(map(spelling.is_common, words)) or min(len(mentions), len(speeches)) >= _MANY_FOR_A_ROLE
        if not is_named:
            # The waiter of another scene is another waiter.
            own_scenes = {scenes[number] for number in speeches}
            mentions = [number for number in mentions if scenes[number] in own_scenes]
        introduction, words_there = _introduction(screenplay, mentions[:_MENTIONS_SEARCHED], pattern)
        cues = Counter(screenplay[number].speaker for number in speeches)
        cast.append(
            Character(
                name=spelling.name(usual),
                speeches=len(speeches),
                scenes=frozenset(scenes[number].number for number in (*speeches, *mentions)),
                description=spelling.lowered(words_there),
                full_name=spelling.name(_full_name(usual, words_there, spelling) if is_named else usual),
                cues=tuple(cues),
                is_named=is_named,
                introduction=introduction,
            )
        )
    return sorted(cast, key=lambda character: -(character.speeches + len(character.scenes)))


def _mention_pattern(cue: str) -> str:
    """The name with a capital, and with or without the stop after a title."""
    words = r"\W{1,2}".join(f"{word[0]}(?i:{word[1:]})" for word in re.findall(r"[^\W_]+", cue))
    return rf"(?<!\w){words}(?!\w)"


def _introduction(screenplay: Screenplay, mentions: Sequence[int], pattern: str) -> tuple[int | None, str]:
    """The first mention that has the name in capitals and describes its bearer, or else the nearest to that."""
    found = []
    for number in mentions:
        sentences = split_sentences(screenplay[number].text)
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
            if match := re.search(pattern + rf"(?:[ -]{SHOUTED_WORD}\b)*", sentence):
                is_announced = match[0][-1].isupper() and not sentence.startswith(("'", "’"), match.end())
                signs = (is_announced, bool(_DESCRIBES.match(sentence, match.end())))
                goes_on = _GOES_ON.match(following) or len(sentence.split()) <= _WORDS_IN_A_BARE_NAME
                text = sentence[match.start() :] if has_camera_talk(sentence) else without_camera(sentence)
                if goes_on and not has_camera_talk(following):
                    text = f"{text} {without_camera(following)}".strip()
                found.append((signs, number, text))
    if not found:
        return None, ""
    _, number, text = max(found, key=lambda each: each[0])
    return number, text


def _full_name(cue: str, introduction: str, spelling: Spelling) -> str:
    """Such as ORLA LUND for ORLA, where the introduction has both words in capitals, or before an age."""
    if " " in cue:
        return cue
    text = _NICKNAME.sub("", introduction)
    for name in names_in(text):
        words = [word.upper() for word in name.text.split() if is_upper(word) or _AGE.match(text, name.end)]
        own = [word for word in words if word == cue or not (spelling.is_common(word) or word.lower() in TITLES)]
        full_name = " ".join(own)
        is_owner = full_name.endswith(("'S", "’S"))
        if len(own) == 2 and cue in own and full_name in name.text.upper() and not is_owner:
            return full_name
    return cue
