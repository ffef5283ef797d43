"""A baseline of an experiment: the options of `bartgraphsumm summarize`, checked before anything runs."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from bartgraphsumm.decoding.precision import DTYPES
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import build_settings, given, require_choice, require_integer
from bartgraphsumm.screenplay.extraction import Extraction
from bartgraphsumm.summarize.system import System

# These say which files are read and written, and not how a cluster is summarized.
_ABOUT_FILES = ("report", "check", "screenplay", "no_screenplay", "document_column", "id_column", "shard")


@dataclass(frozen=True)
class Baseline:
    method: str = "model"
    model: str | None = None
    endpoint: str | None = None
    timeout: float | None = None
    prompt: str | None = None
    strategy: str | None = None
    words: int | None = None
    query: str | None = None
    beam: int | None = None
    min_len: int | None = None
    max_len: int | None = None
    lenpen: float | None = None
    no_repeat_ngram: int | None = None
    sampling: bool | None = None
    temperature: float | None = None
    top_k: int | None = None
    top_p: float | None = None
    seed: int | None = None
    max_source_tokens: int | None = None
    batch_size: int | None = None
    device: str | None = None
    dtype: str | None = None
    no_clean: bool | None = None
    report: str | None = None
    check: bool | None = None
    repair: bool | None = None
    no_repair: bool | None = None
    nli_model: str | None = None
    screenplay: bool | None = None
    no_screenplay: bool | None = None
    keep: str | None = None
    document_column: str | None = None
    id_column: str | None = None
    shard: str | None = None

    @classmethod
    def of(cls, label: str, options: Mapping[str, Any]) -> "Baseline":
        """As on a command line, a name may have hyphens, and an option that is false is left out."""
        if options.get("repair") is False:
            raise InputError(f"baselines.{label}: to turn repair off, write no_repair: true")
        named = {name.replace("-", "_"): value for name, value in options.items() if value is not False}
        baseline = build_settings(cls, given(**named), f"baselines.{label}")
        try:
            baseline._require_possible()
        except InputError as error:
            raise InputError(f"baselines.{label}: {error}") from None
        return baseline

    @property
    def system(self) -> System:
        options = {name: value for name, value in asdict(self).items() if name not in _ABOUT_FILES}
        options["clean"] = False if options.pop("no_clean") else None
        options["repair"] = False if options.pop("no_repair") else self.repair
        return System.from_options(**options)

    def _require_possible(self) -> None:
        require_choice("dtype", self.dtype or "auto", DTYPES)
        if self.max_source_tokens is not None:
            require_integer("max_source_tokens", self.max_source_tokens, 1)
        # Each of these raises on a wrong value.
        Extraction(**given(keep=self.keep))
        _ = self.system
        if self.check and not self.report:
            raise InputError("check marks sentences on a page; add report")
