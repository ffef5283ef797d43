"""`setup`: the parts that pip cannot resolve from this package's requirements."""

import logging
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from bartgraphsumm.runtime.errors import InputError
from graph_construction.allennlp_backend.client import environment, interpreter
from graph_construction.english.parsing import is_installed

logger = logging.getLogger(__name__)

_FAIRSEQ_VERSION = "0.12.2"
# fairseq pins an omegaconf whose metadata pip rejects, so it is installed without its own list.
_FAIRSEQ_NEEDS = ("hydra-core>=1.3,<1.4", "bitarray", "regex", "sacrebleu>=2", "cffi", "cython", "tqdm", "tensorboardX")
_PIPELINE_VERSION = "3.8.0"
_ALLENNLP_NEEDS = ("allennlp==2.10.1", "allennlp-models==2.10.1", "numpy<1.24", "datasets==2.10.1", "setuptools<80")


@dataclass(frozen=True)
class Part:
    """`fault` says what is wrong with it, or nothing if it works."""

    name: str
    purpose: str
    remedy: str
    fault: Callable[[], str]
    install: Callable[[], None]


def parts(pipeline: str, allennlp: bool) -> list[Part]:
    wanted = [
        Part(
            f"spaCy pipeline {pipeline}",
            "builds graphs",
            f"bartgraphsumm setup --pipeline {pipeline}",
            partial(_pipeline_fault, pipeline),
            partial(_install_pipeline, pipeline),
        ),
        Part(f"fairseq {_FAIRSEQ_VERSION}", "trains", "bartgraphsumm setup", _fairseq_fault, _install_fairseq),
    ]
    backend = Part(
        "AllenNLP", "is the paper's backend", "bartgraphsumm setup --allennlp", _allennlp_fault, _install_allennlp
    )
    return [*wanted, backend] if allennlp else wanted


def ensure(part: Part) -> None:
    if part.fault():
        logger.info("Installing %s", part.name)
        part.install()
        invalidate_caches()
        if fault := part.fault():
            raise InputError(f"{part.name} was installed, but does not work: {fault}")


def _fairseq_fault() -> str:
    if find_spec("fairseq") is None:
        return "not installed"
    check = f"import fairseq, bartgraphsumm; assert fairseq.__version__ == {_FAIRSEQ_VERSION!r}, fairseq.__version__"
    return _fault_of(Path(sys.executable), check)


def _fault_of(python: Path, check: str) -> str:
    result = subprocess.run([python, "-c", check], capture_output=True, text=True, check=False)
    return "".join(result.stderr.splitlines()[-1:]) or "it crashes on import" if result.returncode else ""


def _install_fairseq() -> None:
    if not any(map(shutil.which, ("c++", "g++", "clang++", "cl"))):
        raise InputError("fairseq is built from source, which needs a C++ compiler; install g++ or clang and try again")
    pip_install(*_FAIRSEQ_NEEDS)
    logger.info("Building fairseq takes a few minutes")
    pip_install("--no-deps", f"fairseq=={_FAIRSEQ_VERSION}")


def _pipeline_fault(name: str) -> str:
    return "" if is_installed(name) else "not installed"


def _install_pipeline(name: str) -> None:
    if not name.isidentifier():
        raise InputError(f"{name} is neither a folder nor the name of a spaCy pipeline, such as en_core_web_lg")
    if name.endswith("_trf"):
        pip_install("spacy-curated-transformers>=0.2.2,<1")
    install_pipeline(name, _PIPELINE_VERSION, Path(sys.executable), Path(sysconfig.get_path("purelib")))


def install_pipeline(name: str, version: str, python: Path, site_packages: Path) -> None:
    """Pipelines are not on PyPI. They come from conda-forge where a conda is at hand, and else from spaCy."""
    if conda := find_conda():
        with tempfile.TemporaryDirectory() as scratch:
            prefix = Path(scratch, "pipeline")
            run(conda, "create", "-qy", "-p", prefix, _package_url(conda, f"spacy-model-{name}={version}"))
            # Without a Python in the prefix, conda programs differ in where they put the package.
            for folder in sorted(min(prefix.rglob(f"{name}/__init__.py")).parent.parent.glob(f"{name}*"), reverse=True):
                staged = site_packages / f".{folder.name}.part"
                shutil.copytree(folder, staged, dirs_exist_ok=True)
                shutil.rmtree(site_packages / folder.name, ignore_errors=True)
                staged.rename(site_packages / folder.name)
    else:
        run(python, "-m", "spacy", "download", name)


def _package_url(conda: str, package: str) -> str:
    """Given a name, conda solves for the package's dependencies even when told to leave them out, and may fail."""
    search = [conda, "search", "--json", "--override-channels", "-c", "conda-forge", package]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    if not (urls := re.findall(r'"url": *"([^"]+)"', found)):
        raise InputError(
            f"{Path(conda).name} could not find {package} on conda-forge; check the name and the connection"
        )
    return str(urls[-1])


def _allennlp_fault() -> str:
    return (
        _fault_of(interpreter(), "import allennlp.predictors, en_core_web_sm")
        if interpreter().exists()
        else "not installed"
    )


def _install_allennlp() -> None:
    if not interpreter().exists():
        if conda := find_conda():
            run(
                conda,
                "create",
                "-qy",
                "-p",
                environment(),
                "--override-channels",
                "-c",
                "conda-forge",
                "python=3.10",
                "pip",
            )
        elif python := shutil.which("python3.10"):
            run(python, "-m", "venv", environment())
        else:
            raise InputError("AllenNLP needs Python 3.10; put python3.10, or micromamba or conda, on the PATH")
    run(interpreter(), "-m", "pip", "install", "--quiet", *_ALLENNLP_NEEDS)
    install_pipeline("en_core_web_sm", "3.3.0", interpreter(), environment() / "lib" / "python3.10" / "site-packages")


def find_conda() -> str | None:
    return next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)


def pip_install(*arguments: str) -> None:
    # An environment made by uv has no pip.
    if find_spec("pip") is None and (uv := shutil.which("uv")):
        run(uv, "pip", "install", "--python", sys.executable, *arguments)
    else:
        run(sys.executable, "-m", "pip", "install", "--quiet", *arguments)


def run(*command: str | Path) -> None:
    words: Sequence[str] = [str(word) for word in command]
    logger.info("$ %s", shlex.join(words))
    if subprocess.run(words, stdout=sys.__stderr__, check=False).returncode:
        raise InputError(f"This command failed, for the reason printed above: {shlex.join(words)}")
