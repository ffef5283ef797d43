"""A stage: commands that fill one folder, whose name stands for their inputs, settings and code."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from bartgraphsumm.runtime.fingerprints import fingerprint

Command = list[str]


@dataclass
class Stage:
    """One step of a run. `commands` run at the same time, between `before` and `after`; `stdout` takes their output.

    shards: where there are several commands, each as a stage of its own, which another machine can do.
    linked: files of other stages that it reads, though its commands do not name them.
    number_type: the one that it trains or decodes in.
    """

    title: str
    folder: Path
    result: Path
    commands: list[Command] = field(default_factory=list)
    stdout: Path | None = None
    before: Callable[[], object] | None = None
    after: Callable[[], object] | None = None
    shards: list["Stage"] = field(default_factory=list)
    linked: list[Path] = field(default_factory=list)
    number_type: str | None = None

    @classmethod
    def named(cls, title: str, cache: Path, result: str, *depends_on: object) -> "Stage":
        """A stage in the cache, whose folder's name changes with all that it `depends_on`."""
        kind = title.split()[0]
        folder = cache / f"{kind}-{fingerprint([kind, *depends_on])}"
        return cls(title, folder, folder / result)

    def split(self, count: int, result: str) -> list[Path]:
        """Where each of so many commands writes its part."""
        return [self.folder / f"shard-{index}-of-{count}" / result for index in range(count)]

    def run_in_parts(
        self, commands: list[Command], parts: list[Path], join: Callable[[list[Path], Path], None]
    ) -> None:
        self.commands = commands
        self.after = partial(join, parts, self.result)
        if len(parts) > 1:
            self.shards = [
                Stage(f"{self.title}, shard {index + 1} of {len(parts)}", part.parent, part, [words])
                for index, (words, part) in enumerate(zip(commands, parts, strict=True))
            ]

    def reads_from(self, other: "Stage") -> bool:
        paths = [*self.linked, *(Path(word) for words in self.commands for word in words)]
        return other.folder != self.folder and any(other.folder in path.parents for path in paths)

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
