"""A plot of the loss, from fairseq's log."""

import re
from pathlib import Path

from bartgraphsumm.runtime.outputs import replacing

_CREATOR = "bartgraphsumm's loss curve"
# fairseq writes `loss=1.5,` within an epoch, `| loss 1.5 |` at its end, and `"valid_loss": "1.5"` as JSON.
_FIELD = r'(?:[ "]|train_|valid_){}"?[=: ]+"?([0-9.e+-]+)'
_LOSS = re.compile(_FIELD.format("loss"))
_UPDATE = re.compile(_FIELD.format("num_updates"))
_SERIES = {"train_inner": "training", "train": "training, mean of an epoch", "valid": "validation"}


def losses_in(log: str) -> dict[str, dict[int, float]]:
    """For each series, the loss at each update. After a resume, the later line for an update counts."""
    series: dict[str, dict[int, float]] = {}
    for line in log.splitlines():
        label = next((label for tag, label in _SERIES.items() if f"| {tag} |" in line), None)
        if label is None:
            continue
        loss, update = _LOSS.search(line), _UPDATE.search(line)
        if loss and update:
            series.setdefault(label, {})[int(update[1])] = float(loss[1])
    return series


def is_free(path: Path) -> bool:
    """Whether a curve may be written here: there is no such file, or it is an earlier curve."""
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _CREATOR.encode() in file.read(4096)


def draw_losses(log: Path, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    if not log.is_file():
        return
    series = losses_in(log.read_text(encoding="utf-8", errors="replace"))
    if not series:
        return
    figure = Figure(figsize=(7, 4), layout="constrained")
    panel = figure.subplots()
    for color, label in enumerate(_SERIES.values()):
        if points := sorted(series.get(label, {}).items()):
            marker = "" if label == "training" and len(points) > 1 else "o"
            panel.plot(*zip(*points, strict=True), marker=marker, color=f"C{color}", label=label)
    panel.set(xlabel="update", ylabel="loss (bits per token)")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.grid(alpha=0.3)
    panel.legend(frameon=False)
    with replacing(path) as scratch:
        figure.savefig(scratch, format="svg", metadata={"Creator": _CREATOR})
