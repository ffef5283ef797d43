"""A baseline of an experiment: the options of `bartgraphsumm summarize`, checked before anything runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import build_settings, given
from bartgraphsumm.summarize.declaring import options_of
from bartgraphsumm.summarize.options import CommandOptions, Loading, Request
from bartgraphsumm.summarize.system import System

_NEGATED = ("no_clean", "no_repair", "no_screenplay")


@dataclass(frozen=True, kw_only=True)
class Baseline(Request, Loading, CommandOptions):
    @classmethod
    def of(cls, label: str, options: Mapping[str, Any]) -> "Baseline":
        """As on a command line, a name may have hyphens, and `no_repair: true` means `repair: false`."""
        values = given(**{name.replace("-", "_"): value for name, value in options.items()})
        for name in _NEGATED:
            if values.pop(name, False):
                values[name.removeprefix("no_")] = False
        if isinstance(values.get("document_column"), str | int):
            values["document_column"] = [values["document_column"]]
        where = f"baselines.{label}"
        try:
            return build_settings(cls, values, where)
        except InputError as error:
            # The errors of the options' own checks do not say where they are.
            raise InputError(f"{where}: {str(error).removeprefix(f'{where}: ')}") from None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.refuse("nbest", "cite", beside="a run, which scores the summaries' text")
        # It refuses the options that do not go together.
        _ = self.system
        if self.check and not self.report:
            raise InputError("check marks sentences on a page; add report")

    @property
    def system(self) -> System:
        loading = Loading(**{name: getattr(self, name) for name in options_of(Loading)})
        request = Request(**{name: getattr(self, name) for name in options_of(Request)})
        return System(self.method.lower(), loading, request)

    @property
    def runs_a_local_model(self) -> bool:
        return self.system.method == "model" and not self.endpoint

    @property
    def flags(self) -> list[str]:
        """The same options, as the words of a command line."""
        words = []
        for option in self.chosen():
            value = getattr(self, option.name)
            if isinstance(value, bool):
                words.append(option.flag if value else option.flag.replace("--", "--no-"))
            else:
                for each in value if isinstance(value, list) else [value]:
                    words += [option.flag, str(each)]
        return words
