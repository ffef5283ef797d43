"""How a published model's makers have it write, from its generation_config.json."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bartgraphsumm.decoding.settings import Opening, Search
from bartgraphsumm.model.tokens import BOS, EOS
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import given, require_integer

# transformers' default, which older versions wrote into every config.
_UNSET_MAX_LENGTH = 20
# PRIMERA's configs leave these to the caller. They are from its authors' evaluation notebook.
PRIMERA_GENERATION = {"max_length": 1024, "num_beams": 5}


@dataclass(frozen=True)
class Habits:
    """What a user leaves unsaid is taken from here."""

    search: Search
    opening: Opening

    @classmethod
    def from_generation(cls, generation: Mapping[str, Any], longest: int, origin: str) -> "Habits | None":
        """None for a model that states no lengths. For one that does, what it leaves out is as in transformers."""
        stated = given(**generation)
        try:
            min_len, max_len = _lengths(stated)
            if max_len is None and not min_len:
                return None
            max_len = min(max_len or max(Search.max_len, min_len), longest)
            search = Search(
                beam=stated.get("num_beams", 1),
                min_len=min(min_len, max_len),
                max_len=max_len,
                lenpen=stated.get("length_penalty", 1.0),
                no_repeat_ngram=stated.get("no_repeat_ngram_size", 0),
            )
        except InputError as error:
            raise InputError(f"{origin}: in its generation settings, {error}") from None
        start = BOS if stated.get("decoder_start_token_id") == BOS else EOS
        forces_bos = stated.get("forced_bos_token_id") == BOS or bool(stated.get("force_bos_token_to_be_generated"))
        return cls(search, Opening(start, forces_bos))

    def to_generation(self) -> dict[str, Any]:
        return {
            "num_beams": self.search.beam,
            "length_penalty": self.search.lenpen,
            "no_repeat_ngram_size": self.search.no_repeat_ngram,
            "min_length": self.search.min_len + 1,
            "max_length": self.search.max_len + 2,
            "decoder_start_token_id": self.opening.start,
            "forced_bos_token_id": BOS if self.opening.forces_bos else None,
        }


def _lengths(stated: Mapping[str, Any]) -> tuple[int, int | None]:
    """In our count. transformers' maxima include `</s>`, and its plain lengths the token that starts the decoder."""
    for name in ("min_length", "min_new_tokens", "max_length", "max_new_tokens"):
        require_integer(name, stated.get(name, 0), 0)
    min_len = stated.get("min_new_tokens", max(stated.get("min_length", 0) - 1, 0))
    if "max_new_tokens" in stated:
        return min_len, stated["max_new_tokens"] - 1
    max_length = stated.get("max_length", _UNSET_MAX_LENGTH)
    return min_len, None if max_length == _UNSET_MAX_LENGTH else max_length - 2
