"""The folder that a run leaves: its results, its settings, and a record of how they came about."""

import json
import os
import platform
import shutil
from dataclasses import asdict, replace
from importlib import metadata
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from bartgraphsumm.corpus.corpora import Corpus
from bartgraphsumm.experiments.fairseq_commands import training_identity
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.runtime.errors import require_format
from bartgraphsumm.runtime.fingerprints import fingerprint
from bartgraphsumm.runtime.outputs import OutputFolder

FORMAT_VERSION = 1
RECORD = "run.json"
# It is there while the run's jobs are with Slurm.
SUBMISSION = ".jobs.json"
# The stored name of each published file's fingerprint.
_FINGERPRINTS_KEY = "digests"
# The second serves where the first is the user's own config.
CONFIG_NAMES = ("config.yaml", "config.resolved.yaml")
_PACKAGES = ("bartgraphsumm", "fairseq", "torch", "spacy", "tokenizers", "scikit-learn", "networkx")


class RunFolder:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        path = Path(plan.experiment.out)
        self._folder = OutputFolder(path, RECORD, _names_written_in(path))
        self._config_name = next(filter(self._folder.is_free, CONFIG_NAMES), CONFIG_NAMES[-1])

    def require_free(self) -> None:
        self._folder.require_free([*self._plan.outputs, self._config_name, RECORD])

    def publish(self, costs: dict[str, dict[str, Any]]) -> None:
        """Write the results, the settings and the record at once, so that they always belong together."""
        with self._folder.filling() as scratch:
            for name, source in self._plan.outputs.items():
                if source.is_dir():
                    (scratch / name).symlink_to(os.path.relpath(source.resolve(), self._folder.path.resolve()))
                else:
                    shutil.copyfile(source, scratch / name)
            settings = OmegaConf.to_yaml(asdict(self._plan.experiment))
            (scratch / self._config_name).write_text(settings, encoding="utf-8")
            fingerprints = {path.name: _fingerprint_of(path) for path in sorted(scratch.iterdir())}
            record = self._record() | {_FINGERPRINTS_KEY: fingerprints, "stages": costs}
            (scratch / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
        (self._folder.path / SUBMISSION).unlink(missing_ok=True)

    def _record(self) -> dict[str, Any]:
        experiment = self._plan.experiment
        installed = {str(each.name).lower(): each.version for each in metadata.distributions()}
        return {
            "format": FORMAT_VERSION,
            "name": experiment.name,
            "seed": experiment.seed,
            "versions": {"python": platform.python_version(), **{name: installed.get(name) for name in _PACKAGES}},
            "paper": experiment.paper,
            "files": list(self._plan.outputs),
            # By these two, `gather` knows which runs can be pooled and which can be paired.
            "settings": _settings_but_seed(self._plan),
            "references": {split: _references_in(corpus) for split, corpus in self._plan.scored_corpora.items()},
        }


def _settings_but_seed(plan: Plan) -> str:
    experiment = plan.experiment
    training = experiment.train and training_identity(replace(experiment, seed=0), plan.settled_train)
    settings = asdict(experiment)
    decoding = [asdict(experiment.generate.search), plan.number_type]
    return fingerprint([training, decoding, *map(settings.get, ("limit", "recipe", "model"))])


def _references_in(corpus: Path) -> str:
    return fingerprint([cluster.summary for cluster in Corpus([corpus]).clusters(warns=False)])


def _names_written_in(folder: Path) -> list[str]:
    """What an earlier run left there. A file that has been edited since is the user's."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        version, files = record["format"], list(record["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return []
    # Another program may have a run.json too.
    if "stages" not in record:
        return []
    require_format(folder / RECORD, "run", version, FORMAT_VERSION)
    if _FINGERPRINTS_KEY not in record:
        return [RECORD, CONFIG_NAMES[0], *files]
    unchanged = [name for name, stored in record[_FINGERPRINTS_KEY].items() if _fingerprint_of(folder / name) == stored]
    return [RECORD, *unchanged]


def _fingerprint_of(path: Path) -> str | None:
    if path.is_symlink():
        return fingerprint(str(path.readlink()))
    return fingerprint(None, [path]) if path.is_file() else None
