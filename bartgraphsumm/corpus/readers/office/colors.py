"""Text that cannot be seen because it has the colour of its ground. A colour is six hex digits, or "" for none."""

import re
from functools import lru_cache

WHITE, BLACK = "FFFFFF", "000000"
# A picture, a pattern or a colour that is not known. Any text may show on it.
UNKNOWN = "?"
_HEX = re.compile("[0-9A-Fa-f]{6}")
# Of 255, in red, green or blue.
_LEAST_SEEN_DIFFERENCE = 6


@lru_cache(maxsize=256)
def is_invisible(ink: str, highlight: str, shading: str) -> bool:
    """Text without a colour of its own turns white on dark shading, but stays black under a black highlighter."""
    colors = (ink or BLACK, highlight) if highlight else (ink, shading)
    if not all(map(_HEX.fullmatch, colors)):
        return False
    channels = zip(*map(bytes.fromhex, colors), strict=True)
    return all(abs(one - other) < _LEAST_SEEN_DIFFERENCE for one, other in channels)
