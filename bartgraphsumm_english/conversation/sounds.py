"""What a caption's brackets hold: a sound, a speaker's name, or a word of the sentence."""

import re

from bartgraphsumm_english.labels import Label
from bartgraphsumm_english.labels.speaker_names import is_person, is_written_as_name, may_be_name, names_someone
from bartgraphsumm_english.lexicon import has_negation
from bartgraphsumm_english.sentences import ends_sentence
from bartgraphsumm_english.words import one_line

_SOUND_STEMS = """
alarm applaud applause audio bark beep bleep boo breath buzz chatter cheer chime chuckle clap click continue cough cries
crosstalk cry ding drum echo engine exhale explosion footstep foreign gasp giggle groan grunt guitar gunfire gunshot
indistinct intro jingle knock laugh laughter mumble murmur music noise outro pause piano rain ring ringtone scoff scream
shout sigh silence sing siren sneeze sniff snort sob song sound stammer static throat thud thunder whisper whistle wind
"""
_NOISE = re.compile(rf"(?i)\b(?:{'|'.join(_SOUND_STEMS.split())})(?:s|[bp]?ing)?\b|\bblank_|[♪♫]")
_UNHEARD = re.compile(r"(?i)inaudible|unintelligible")
# As in "[Door Opens]" and "[Typing]".
_DOING = re.compile(r"(?i)(?: \w+s|\w{3}ing)$")
_OPENING_BRACKETS = re.compile(r"[\[(]([^\[\]()]{1,40}?)(?:, [a-z ]{1,30})?[\])]:? ?")
_BRACKETS = re.compile(
    r"""\ ?\[[^\[\]\d]*\]
    | ^\([^()a-z\d]*\)                        # Round ones only in capitals at the start of a line,
    | ^\([^()\d ]+(?:\ [^()\d ]+){0,3}\)$     # or around a few words that are all of it.
    """,
    re.VERBOSE,
)
_NOTES = re.compile("[♪♫]")
_LONGEST_WORD = 40


def name_in_brackets(line: str) -> Label | None:
    """The label of "[Stone] I refuse.". Alone on its line, "[Stone]" might as well be a noise."""
    found = _OPENING_BRACKETS.match(line)
    if found is None or _NOISE.search(name := found[1]) or _UNHEARD.search(name):
        return None
    if _DOING.search(name) and not is_person(name.split()[-1].title()):
        return None
    if is_written_as_name(name):
        is_name = is_person(name) or (line.startswith("[") and found.end() < len(line) and may_be_name(name))
    else:
        is_name = " " not in name and names_someone(name) and found.end() < len(line)
    return Label(name, found.end(), in_full=name) if is_name else None


def without_sounds(line: str, previous: str) -> tuple[str, list[str]]:
    """A line's words, and what it says is heard. `previous` is what the speaker said just before."""
    sounds = []

    def unless_sound(found: re.Match[str]) -> str:
        if not _is_sound(found, previous):
            return found[0]
        sounds.append(found[0].strip())
        return " " if line[found.end() : found.end() + 1].isalnum() else ""

    return one_line(_NOTES.sub("", _BRACKETS.sub(unless_sound, line))), sounds


def _is_sound(found: re.Match[str], previous: str) -> bool:
    """Within a sentence, "[net]" and "(but not today)" are said, and so was a word that is "[inaudible]"."""
    held, line = found[0].strip(), found.string
    if held == line and line.startswith("["):
        return True
    if has_negation(held) or _UNHEARD.search(held):
        return False
    if held.startswith("(") or _NOISE.search(held):
        return True
    before = line[max(found.start() - _LONGEST_WORD, 0) : found.start()].strip() or previous
    following = line[found.end() : found.end() + _LONGEST_WORD].lstrip()[:1]
    is_after_sentence = not before or before.endswith("]") or ends_sentence(before)
    return is_after_sentence and not (following.islower() or following.isdigit())
