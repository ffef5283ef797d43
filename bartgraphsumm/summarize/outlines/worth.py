"""What each line is worth to an outline of the whole text, or to the answer to a question."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from bartgraphsumm.moments.lines import Genre, Lines
from bartgraphsumm.summarize.answers import ADDRESSED, is_relevant, relevance_of
from bartgraphsumm_english.terms import terms_in

# A line that is worth less is left out, even if there is room.
_LEAST_WORTH = {Genre.FILM: 0.0, Genre.MEETING: 0.15, Genre.REPORT: 0.15}
_FEWEST_MOMENTS = 3
_ASKS_FOR = {
    "decision": terms_in("decide decided decisions agreed outcomes resolved resolutions settled"),
    "task": terms_in("action tasks steps assigned todos follow-ups"),
    "finding": terms_in("find found findings conclude conclusions results"),
    "recommendation": terms_in("recommend recommendations"),
}
_NAMES_NO_TOPIC = terms_in(
    "main key final next items points made taken reached list give tell summarize meeting call team group "
    "report paper study authors"
)
_LEAST_CHANCE_OF_ROLE = 0.3
# A topic is talked about for some lines on either side of those that name it.
_LINES_OF_TOPIC = 6
_WEIGHT_OF_MOMENT = 1.0


def worth_of(text: Lines, chances: np.ndarray) -> np.ndarray:
    worth = chances @ list(text.genre.roles.values())
    is_among_best = worth >= np.sort(worth)[-_FEWEST_MOMENTS:].min(initial=np.inf)
    return worth * (is_among_best | (worth >= _LEAST_WORTH[text.genre]))


def worth_for(query: str, text: Lines, chances: np.ndarray, device: str) -> tuple[np.ndarray, bool]:
    """Also whether the text addresses the query. If not, only the nearest line is worth anything."""
    terms, roles = set(terms_in(query)), text.genre.roles
    asked = [at for at, role in enumerate(roles) if terms & _ASKS_FOR.get(role, frozenset())]
    moments = chances[:, asked].sum(axis=1) if asked else chances @ list(roles.values())
    if asked and not terms.difference(_NAMES_NO_TOPIC, *_ASKS_FOR.values()):
        worth, is_addressed = moments, moments.max(initial=0) >= _LEAST_CHANCE_OF_ROLE
        is_kept = worth >= _LEAST_CHANCE_OF_ROLE
    else:
        said = [f"{line.speaker}: {line.text}" if line.speaker else line.text for line in text.lines]
        relevance = relevance_of(said, query, device)
        is_addressed = relevance.max(initial=0) >= ADDRESSED
        own = (relevance / relevance.max(initial=ADDRESSED)) ** 2 * is_relevant(relevance)
        topic = gaussian_filter1d(own, _LINES_OF_TOPIC)
        worth = own + _WEIGHT_OF_MOMENT * moments * topic / topic.max(initial=1e-9) if is_addressed else relevance
        is_kept = worth >= _LEAST_CHANCE_OF_ROLE
    return worth * (is_kept if is_addressed else worth == worth.max(initial=0)), bool(is_addressed)
