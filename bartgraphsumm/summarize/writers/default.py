"""The default: the shipped adapter for news, which is loaded only once there is something for it to write."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.model.tokens import Source
from bartgraphsumm.runtime.settings import given
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.options import Loading, Request
from bartgraphsumm.summarize.summary import Candidate
from bartgraphsumm.summarize.writers.base import Input, Profile, Skill, Task, Writer
from bartgraphsumm_english.once import once

if TYPE_CHECKING:
    from bartgraphsumm.summarize.writers.bart import BartWriter

ADAPTER = Path(__file__).with_name("news.safetensors")
# Those of the adapter's recipe and of its base.
_INPUT_LIMIT, _OUTPUT_LIMIT = 640, 1023
# Blocking shorter repeats misspells a name at its second use, and a forced length is filled with inventions.
_SEARCH = Search(beam=4, min_len=0, max_len=480, lenpen=2.0, no_repeat_ngram=12)


class DefaultWriter(Writer[Source]):
    def __init__(self, loading: Loading) -> None:
        self.profile = Profile(
            name="bartgraphsumm",
            input_limit=loading.max_source_tokens or _INPUT_LIMIT,
            output_limit=_OUTPUT_LIMIT,
            skill=Skill.EXTRACTS,
            own_search=_SEARCH,
            is_repaired=True,
            gives_outlines=True,
            loading=loading,
            clean=loading.cleans,
            extraction=Extraction(**given(keep=loading.keep)),
        )
        self._bart = once(partial(_load_bart, self.profile))

    def load(self) -> None:
        self._bart()

    def cost(self, text: str) -> int:
        return self._bart().cost(text)

    def read(self, documents: Sequence[str], graph: str | None = None) -> Input[Source]:
        return self._bart().read(documents, graph)

    def write(self, tasks: Sequence[Task[Source]], request: Request) -> list[list[Candidate]]:
        return self._bart().write(tasks, request)

    def usual_batch_size(self, input_tokens: int) -> int:
        return self._bart().usual_batch_size(input_tokens)


def _load_bart(profile: Profile) -> "BartWriter":
    from bartgraphsumm.summarize.writers.bart import BartWriter

    writer = BartWriter(replace(profile.loading, model=str(ADAPTER)))
    writer.profile = profile
    return writer
