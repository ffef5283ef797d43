"""A stage: commands that fill one folder, whose name stands for their inputs, settings and code."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bartgraphsumm.runtime.fingerprints import fingerprint

Command = list[str]


@dataclass
class Stage:
    """One step of a run. `commands` run at the same time, between `before` and `after`; `stdout` takes their output."""

    title: str
    folder: Path
    result: Path
    commands: list[Command] = field(default_factory=list)
    stdout: Path | None = None
    before: Callable[[], object] | None = None
    after: Callable[[], object] | None = None

    @classmethod
    def named(cls, title: str, cache: Path, result: str, *depends_on: object) -> "Stage":
        """A stage in the cache, whose folder's name changes with all that it `depends_on`."""
        kind = title.split()[0]
        folder = cache / f"{kind}-{fingerprint([kind, *depends_on])}"
        return cls(title, folder, folder / result)

    @property
    def key(self) -> str:
        return self.folder.name

    @property
    def kind(self) -> str:
        return self.title.split()[0]

    @property
    def log(self) -> Path:
        """What its commands have printed, in all attempts."""
        return self.folder / "stage.log"

    @property
    def receipt(self) -> Path:
        return self.folder / "done.json"

    @property
    def is_done(self) -> bool:
        return self.receipt.is_file() and self.result.exists()


def command(*words: object, **options: Any) -> Command:
    """A command line. An option of None or False adds nothing, and one of True adds the bare flag."""
    line = [str(word) for word in words]
    for name, value in options.items():
        if value is None or value is False:
            continue
        line.append("--" + name.replace("_", "-"))
        if value is not True:
            line.append(str(value))
    return line
