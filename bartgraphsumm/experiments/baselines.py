"""A baseline of an experiment: the options of `bartgraphsumm summarize`, checked before anything runs."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from bartgraphsumm.decoding.precision import DTYPES
from bartgraphsumm.decoding.settings import Search
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import build_settings, given, require_choice, require_integer
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.jobs import System
from bartgraphsumm.summarize.selection.baselines import METHODS

_LOADING = ("model", "device", "dtype", "max_source_tokens", "keep")
_SEARCH = ("beam", "min_len", "max_len", "lenpen", "no_repeat_ngram")


@dataclass(frozen=True)
class Baseline:
    method: str = "model"
    model: str | None = None
    words: int | None = None
    beam: int | None = None
    min_len: int | None = None
    max_len: int | None = None
    lenpen: float | None = None
    no_repeat_ngram: int | None = None
    max_source_tokens: int | None = None
    batch_size: int | None = None
    device: str | None = None
    dtype: str | None = None
    no_clean: bool | None = None
    report: str | None = None
    check: bool | None = None
    screenplay: bool | None = None
    no_screenplay: bool | None = None
    keep: str | None = None
    document_column: str | None = None
    id_column: str | None = None
    shard: str | None = None

    @classmethod
    def of(cls, label: str, options: Mapping[str, Any]) -> "Baseline":
        """As on a command line, a name may have hyphens, and an option that is false is left out."""
        named = {name.replace("-", "_"): value for name, value in options.items() if value is not False}
        baseline = build_settings(cls, given(**named), f"baselines.{label}")
        try:
            baseline._require_possible()
        except InputError as error:
            raise InputError(f"baselines.{label}: {error}") from None
        return baseline

    @property
    def needs_model(self) -> bool:
        return self.method.lower() == "model"

    def _require_possible(self) -> None:
        require_choice("method", self.method.lower(), ("model", *METHODS))
        require_choice("dtype", self.dtype or "auto", DTYPES)
        for name, count in self._given("words", "batch_size", "max_source_tokens").items():
            require_integer(name, count, 1)
        # Each of these raises on a wrong value.
        Extraction(**self._given("keep"))
        Search(**{"min_len": 0, "max_len": max(Search.max_len, self.min_len or 0)} | self._given(*_SEARCH))
        System(self.method.lower(), self._given(*_LOADING), self._given(*_SEARCH, "words", "batch_size"))
        if self.check and not self.report:
            raise InputError("check marks sentences on a page; add report")

    def _given(self, *names: str) -> dict[str, Any]:
        return given(**{name: value for name, value in asdict(self).items() if name in names})
