"""What a setting comes to here and now. A stage's key holds that, since the same setting can mean another result."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bartgraphsumm.checkpoints.pretrained import shape_of
from bartgraphsumm.decoding.precision import NumberTypes, choose_device, has_fast_bfloat16
from bartgraphsumm.experiments.baselines import Baseline
from bartgraphsumm.experiments.handover import content_of
from bartgraphsumm.runtime.errors import ForeignModelError, InputError
from bartgraphsumm.runtime.hub import revision_of
from graph_construction import GraphSettings

# Where one of these cannot be worked out, the setting stands for itself, and the checks before a run say why.


def identity_of(name: str) -> str:
    """The content of a file or folder, or the commit behind a name on the hub."""
    if (path := Path(name).expanduser()).exists():
        return content_of(path)
    try:
        return revision_of(name) or name
    except InputError:
        return name


def parser_files_of(settings: GraphSettings) -> list[str]:
    """The content of a pipeline or an archive that is a local path."""
    names = filter(None, (settings.pipeline, settings.coreference_archive, settings.openie_archive))
    return [content_of(path) for name in names if (path := Path(name).expanduser()).exists()]


def number_type_on(devices: Sequence[str], dtype: str) -> str:
    if dtype not in ("auto", "int8"):
        return dtype
    try:
        return "; ".join(sorted({str(NumberTypes.of(dtype, choose_device(device))) for device in devices}))
    except InputError:
        return dtype


def number_type_of_baseline(baseline: Baseline) -> str | None:
    """The number type that a baseline's model computes in, or None if it runs no model here."""
    if not baseline.runs_a_local_model:
        return None
    with suppress(InputError):
        if baseline.model and baseline.dtype == "auto" and _is_foreign(baseline.model):
            # A model of transformers' has no int8, and may overflow float16.
            return "bfloat16" if has_fast_bfloat16(choose_device(baseline.device)) else "float32"
    return number_type_on([baseline.device], baseline.dtype)


def _is_foreign(model: str) -> bool:
    try:
        shape_of(model)
    except ForeignModelError:
        return True
    return False
