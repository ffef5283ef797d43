"""What a script says to the crew and the audience, and is no part of the story."""

import re

from bartgraphsumm_english.quotations import narration_of

_SHOT = (
    r"(?:(?:EXTREME|VERY|NEW|WIDE|WIDER|LOW|HIGH|REVERSE|ANOTHER|MEDIUM|MED\.|LONG|TIGHT|FULL|TWO|MOVING|TRACKING) )*"
    r"(?:CLOSE[- ]?UP|CLOSER?|ANGLE|SHOT|TIGHT|INSERT|E?CU|P\.?O\.?V\.?|BACK TO|CUT TO|PAN|PULL BACK|PUSH IN|REVEAL)"
    r"(?: (?:ON|OF|TO|REVEAL|SHOT))*\b"
)
_WE_SEE = (
    r"(?i:(?:and |as |now |then |suddenly,? |here,? )?(?:we|the camera|camera) (?:(?:can|now|also|then|finally) )?"
    r"(?:see|hear|find|meet|notice|discover|realize|reveal|recognize|follow|pick up|focus on|stay on)s?(?: that)?\b)"
)
_TO_THE_CAMERA = (
    r"(?:FIND|Find|SEE|HEAR|REVEALS|Reveals?|STAY ON|Stay on|HOLD ON)(?= )|(?:ON|WITH|FAVORING)(?= [A-Z]{2})"
)
_OPENING = re.compile(rf"^(?:{_SHOT}|{_WE_SEE}|{_TO_THE_CAMERA})[\s:,.–—-]*")
_OFF_SCREEN = re.compile(r"(?i) ?\(?\b(?:o\.[sc]\.|v\.o\.|off[- ]?screen\b|in (?:the )?[bf]\.g\.)\)?")
_CAMERA_TALK = re.compile(
    r"(?i:\b(?:we|our|the camera|close[- ]?up|(?:moving|tracking|wide|close|medium|establishing) shot|"
    r"pov|p\.o\.v|montage|dissolves? to|fades? (?:to|in|out)|cut to|"
    r"(?:in|into|out of) (?:frame|shot)|slow motion|series of (?:shots|scenes)|"
    r"on[- ]?screen|(?:opening|end|closing) (?:credits|titles)|"
    r"the audience|screenplays?|flashback|intercut)\b)"
    r"|\b(?:us|CAMERA|ANGLE|FRAME|SUPER|SUPERIMPOSE|TITLES?|CREDITS|CONTINUED|SHOTS|ZOOMS?|PANS?|INSERT)\b"
    r"|^(?:OFF|Off) [A-Z]"
)


def without_camera(sentence: str) -> str:
    """A sentence of action less a "We see" or a "CLOSE ON"."""
    story = _OFF_SCREEN.sub("", _OPENING.sub("", sentence))
    has_lost_its_opening = _OPENING.match(sentence) or _OFF_SCREEN.match(sentence)
    return story[:1].upper() + story[1:] if has_lost_its_opening else story


def has_camera_talk(sentence: str) -> bool:
    """Only a sign, which must delete no event: "SHOTS ring out" has it too."""
    return bool(_CAMERA_TALK.search(narration_of(without_camera(sentence))))
