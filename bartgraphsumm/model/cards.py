"""The machine's NVIDIA cards: which of them this torch can use, and what to install for the others."""

import os
import re
import shutil
import subprocess
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import torch

# From PyTorch's table of builds, in its RELEASE.md. A build for CUDA 13 also needs a driver of 580 or later.
_OLDEST_CARD_OF_CUDA_13 = (7, 5)
_OLDEST_CARD_OF_TORCH_2_10 = (7, 0)
_FIRST_DRIVER_OF_CUDA = {12: 525, 13: 580}
_CUDA_12_6_BUILD = "install torch's CUDA 12.6 build (cu126) as pytorch.org describes"
_TORCH_2_10 = "run `pip install 'torch<2.11'`"
_CUDA_BUILD = "install a CUDA build of torch as pytorch.org describes (CUDA 12.6 for a V100)"
_SECONDS_FOR_DRIVER = 5


@dataclass(frozen=True)
class Cards:
    """`usable` has the indices of the cards that work. `faults` says why each other does not; None stands for all."""

    usable: list[int] = field(default_factory=list)
    faults: dict[int | None, str] = field(default_factory=dict)

    def fault_of(self, index: int) -> str | None:
        if index in self.usable:
            return None
        absent = f"this machine has {len(self.usable)} GPUs that torch can use"
        return self.faults.get(index) or self.faults.get(None) or absent


@cache
def find_cards() -> Cards:
    # torch warns of the same faults at length, and then goes on as if all were well.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if not torch.cuda.is_available():
            fault = _hidden_card_fault()
            return Cards(faults={None: fault} if fault else {})
        faults = {index: _kernel_fault(index) for index in range(torch.cuda.device_count())}
    usable = [index for index, fault in faults.items() if fault is None]
    return Cards(usable, {index: fault for index, fault in faults.items() if fault})


def hide_cards() -> None:
    """From now on, this process and its children see no card."""
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    # CUDA reads the variable only once, and may have done so.
    torch.cuda.is_available = lambda: False
    torch.cuda.device_count = lambda: 0
    find_cards.cache_clear()


def has_kernels(capability: tuple[int, int], built_for: Sequence[str]) -> bool:
    """A binary (`sm_80`) serves later cards of its major version, and PTX (`compute_80`) all later cards."""
    for name in built_for:
        if match := re.fullmatch(r"(sm|compute)_([0-9]+)([0-9])[a-z]?", name):
            form, major, minor = match[1], int(match[2]), int(match[3])
            if (major, minor) <= capability and (form == "compute" or major == capability[0]):
                return True
    return False


def visible_names(indices: Sequence[int]) -> str:
    """A value of CUDA_VISIBLE_DEVICES that shows a child process just these of our cards."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    names = dict(enumerate(visible.split(","))) if visible else {}
    return ",".join(names.get(index, str(index)).strip() for index in indices)


def _kernel_fault(index: int) -> str | None:
    capability, built_for = torch.cuda.get_device_capability(index), torch.cuda.get_arch_list()
    if torch.version.hip or not built_for or has_kernels(capability, built_for):
        return None
    if capability >= _OLDEST_CARD_OF_CUDA_13:
        remedy = "run `pip install --upgrade 'torch<2.16'`"
    elif capability >= _OLDEST_CARD_OF_TORCH_2_10:
        remedy = f"{_CUDA_12_6_BUILD}, or {_TORCH_2_10}"
    else:
        remedy = _CUDA_12_6_BUILD
    card = f"{torch.cuda.get_device_name(index)} (sm_{capability[0]}{capability[1]})"
    return f"torch {torch.__version__} has no kernels for GPU {index}, a {card}; {remedy}"


def _ask_driver() -> str:
    """A line for each card, with its name and the driver's version. It is empty if nvidia-smi does not answer."""
    program = shutil.which("nvidia-smi")
    if program is None:
        return ""
    query = [program, "--query-gpu=name,driver_version", "--format=csv,noheader"]
    try:
        return subprocess.run(query, capture_output=True, text=True, timeout=_SECONDS_FOR_DRIVER, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _hidden_card_fault() -> str | None:
    """Why torch sees no card on a machine that has one."""
    is_hidden_on_purpose = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    if is_hidden_on_purpose:
        return None
    answer = _ask_driver()
    if "version mismatch" in answer:
        return "the NVIDIA driver was updated but not reloaded, which hides the GPUs; restart the machine"
    first = re.match(r"(.+), *([0-9]+)\.[0-9.]+", answer)
    if first is None:
        return None
    card, driver = first[1], int(first[2])
    if torch.version.cuda is None:
        return f"torch {torch.__version__} is built for CPUs only, so the {card} is unused; {_CUDA_BUILD}"
    needed = _FIRST_DRIVER_OF_CUDA.get(int(torch.version.cuda.partition(".")[0]), 0)
    if driver >= needed:
        return f"torch cannot start CUDA on the {card}; check CUDA_VISIBLE_DEVICES, and the rights to /dev/nvidia*"
    remedy = f"update the driver to {needed} or later"
    if driver >= _FIRST_DRIVER_OF_CUDA[12]:
        remedy = f"{_CUDA_12_6_BUILD}, or {_TORCH_2_10}, or {remedy}"
    return f"driver {driver} is too old for this torch's CUDA {torch.version.cuda}, which hides the {card}; {remedy}"
