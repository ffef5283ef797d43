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
_CONDA_FORGE_ONLY = ("--override-channels", "-c", "conda-forge")
_PIPELINE_VERSION = "3.8.0"
_ALLENNLP_PIPELINE_VERSION = "3.3.0"
_ALLENNLP_NEEDS = ("allennlp==2.10.1", "allennlp-models==2.10.1", "numpy<1.24", "datasets==2.10.1", "setuptools<80")


@dataclass(frozen=True)
class Part:
    """Something that `setup` installs. `fault` says what is wrong with it, or nothing if it works."""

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
    if allennlp:
        remedy = "bartgraphsumm setup --allennlp"
        wanted.append(Part("AllenNLP", "is the paper's backend", remedy, _allennlp_fault, _install_allennlp))
    return wanted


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
    """The last line that this code prints as it fails, or nothing if it runs."""
    result = subprocess.run([python, "-c", check], capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return ""
    lines = result.stderr.splitlines()
    if lines and lines[-1]:
        return lines[-1]
    return "it crashes on import"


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
    """Install a spaCy pipeline. They are not on PyPI, so it comes from conda-forge, or without a conda from spaCy."""
    conda = find_conda()
    if conda is None:
        run(python, "-m", "spacy", "download", name)
        return
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "pipeline")
        run(conda, "create", "-qy", "-p", prefix, _package_url(conda, f"spacy-model-{name}={version}"))
        # Without a Python in the prefix, conda programs differ in where they put the package.
        package = min(prefix.rglob(f"{name}/__init__.py")).parent
        # The metadata goes first, so that a package that can be imported is complete.
        for folder in sorted(package.parent.glob(f"{name}*"), reverse=True):
            _copy_into(site_packages, folder)


def _copy_into(site_packages: Path, folder: Path) -> None:
    staged = site_packages / f".{folder.name}.part"
    shutil.copytree(folder, staged, dirs_exist_ok=True)
    shutil.rmtree(site_packages / folder.name, ignore_errors=True)
    staged.rename(site_packages / folder.name)


def _package_url(conda: str, package: str) -> str:
    """The package's address. Given a name, conda solves for its dependencies even when told not to, and may fail."""
    search = [conda, "search", "--json", *_CONDA_FORGE_ONLY, package]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    urls = re.findall(r'"url": *"([^"]+)"', found)
    if not urls:
        raise InputError(
            f"{Path(conda).name} could not find {package} on conda-forge; check the name and the connection"
        )
    return str(urls[-1])


def _allennlp_fault() -> str:
    if not interpreter().exists():
        return "not installed"
    return _fault_of(interpreter(), "import allennlp.predictors, en_core_web_sm")


def _install_allennlp() -> None:
    if not interpreter().exists():
        _create_allennlp_environment()
    run(interpreter(), "-m", "pip", "install", "--quiet", *_ALLENNLP_NEEDS)
    site_packages = environment() / "lib" / "python3.10" / "site-packages"
    install_pipeline("en_core_web_sm", _ALLENNLP_PIPELINE_VERSION, interpreter(), site_packages)


def _create_allennlp_environment() -> None:
    if conda := find_conda():
        run(conda, "create", "-qy", "-p", environment(), *_CONDA_FORGE_ONLY, "python=3.10", "pip")
    elif python := shutil.which("python3.10"):
        run(python, "-m", "venv", environment())
    else:
        raise InputError("AllenNLP needs Python 3.10; put python3.10, or micromamba or conda, on the PATH")


def find_conda() -> str | None:
    for name in ("micromamba", "mamba", "conda"):
        if path := shutil.which(name):
            return path
    return None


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
