"""The real ROUGE-1.5.5, through pyrouge, set up in a scratch folder."""

import logging
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bartgraphsumm.evaluation.scores import Score
from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.extras import optional
from graph_construction.sentences import split_sentences

_PERL_NAMES = {"rouge1": "1", "rouge2": "2", "rougeL": "L", "rougeLsum": "L", "rougeSU4": "SU4"}
_EXAMPLE = re.compile(r"ROUGE-(\w+) Eval (\d+)\.\S+ R:(\S+) P:(\S+) F:(\S+)")
# Where the lists disagree the last one wins, and the script's own builder takes them in the folder's order.
_EXCEPTION_LISTS = ("noun.exc", "adv.exc", "verb.exc", "adj.exc")
_BUILD_DATABASE = 'BEGIN { tie %db, "DB_File", shift or die } ($form, $base) = split; $db{$form} = $base'


def perl_rouge(
    hypotheses: Sequence[str], groups: Sequence[Sequence[str]], names: Sequence[str], limit: int | None, mode: str
) -> dict[str, tuple[Score, ...]]:
    options = f"-l {limit} " * bool(limit) + "-f " + ("B" if mode == "best" else "A")
    split = [name for name in names if name != "rougeL"]
    wanted = "-n 2" + " -2 4 -u" * ("rougeSU4" in names) + " -x" * ("rougeLsum" not in names)
    outputs = dict.fromkeys(split, run_script(hypotheses, groups, f"{wanted} {options}") if split else "")
    if "rougeL" in names:
        outputs["rougeL"] = run_script(hypotheses, groups, options, splits_sentences=False)
    return {name: _examples(outputs[name], _PERL_NAMES[name], len(hypotheses)) for name in names}


def run_script(
    hypotheses: Sequence[str], groups: Sequence[Sequence[str]], options: str, splits_sentences: bool = True
) -> str:
    """All that the script prints, with stemming and a line for each example."""
    pyrouge = optional("pyrouge", "pyrouge")

    class Rouge(pyrouge.Rouge155):  # type: ignore[name-defined]
        def _Rouge155__get_config_path(self) -> str:
            # pyrouge would overwrite the user's own settings.
            return str(folder / "settings.ini")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _install(folder / "rouge")
        for name in ("system", "model"):
            (folder / name).mkdir()
        for number, (hypothesis, group) in enumerate(zip(hypotheses, groups, strict=True)):
            texts = {f"model/{at:04}.{number:09}": reference for at, reference in enumerate(group)}
            for name, text in (texts | {f"system/{number:09}": hypothesis}).items():
                (folder / name).write_bytes(_page(text, splits_sentences, Rouge).encode(errors="replace"))
        logging.getLogger("global").disabled = True
        runner = Rouge(str(folder / "rouge"), f"-e {folder / 'rouge' / 'data'} -a -d -c 95 -r 1000 -m {options}")
        runner.system_dir, runner.model_dir = str(folder / "system"), str(folder / "model")
        runner.system_filename_pattern, runner.model_filename_pattern = r"(\d+)", r"\d+\.#ID#"
        runner.write_config = lambda system_id: _write_config(runner, folder, [len(group) for group in groups])
        try:
            return str(runner.evaluate())
        except subprocess.CalledProcessError:
            raise InputError("ROUGE-1.5.5 failed, for the reason printed above") from None


def _write_config(runner: object, folder: Path, group_sizes: Sequence[int]) -> None:
    """pyrouge's own writer lists a folder once for each example, which takes longer than the scoring."""
    roots = f'<MODEL-ROOT>{folder}/model</MODEL-ROOT><PEER-ROOT>{folder}/system</PEER-ROOT><INPUT-FORMAT TYPE="SEE"/>'
    lines = ['<ROUGE-EVAL version="1.55">']
    for number, size in enumerate(group_sizes):
        models = "".join(f'<M ID="{at:04}">{at:04}.{number:09}</M>' for at in range(size))
        peers = f'<PEERS><P ID="1">{number:09}</P></PEERS>'
        lines.append(f'<EVAL ID="{number + 1}">{roots}{peers}<MODELS>{models}</MODELS></EVAL>')
    (folder / "config.xml").write_text("\n".join([*lines, "</ROUGE-EVAL>"]), encoding="utf-8")
    vars(runner)["_config_file"] = str(folder / "config.xml")


def _page(text: str, splits_sentences: bool, rouge: type) -> str:
    # The script drops a sentence from its first "<" on. A stand-in keeps both the tokens and the count of words.
    sentences = [re.sub(r"\s+", " ", each, flags=re.ASCII).replace("<", "(") for each in split_sentences(text)]
    return str(rouge.convert_text_to_rouge_format(("\n" if splits_sentences else " ").join(sentences)))  # type: ignore[attr-defined]


def _install(home: Path) -> None:
    release = Path(optional("rouge_metric", "pyrouge").__file__).with_name("RELEASE-1.5.5")
    check = ["perl", "-MXML::Parser", "-MDB_File", "-e", "1"]
    if not shutil.which("perl") or subprocess.run(check, capture_output=True, check=False).returncode:
        raise InputError(
            "ROUGE-1.5.5 needs Perl with XML::Parser and DB_File; on Debian: apt install libxml-parser-perl"
        )
    shutil.copytree(release, home, ignore=shutil.ignore_patterns("*.db", "*.pod"))
    (home / "ROUGE-1.5.5.pl").chmod(0o755)
    lists = [home / "data" / "WordNet-2.0-Exceptions" / name for name in _EXCEPTION_LISTS]
    subprocess.run(
        ["perl", "-MDB_File", "-ne", _BUILD_DATABASE, home / "data" / "WordNet-2.0.exc.db", *lists], check=True
    )


def _examples(output: str, wanted: str, count: int) -> tuple[Score, ...]:
    scores = {
        int(number): Score(*(round(100 * float(value), 3) for value in (precision, recall, f1)))
        for name, number, recall, precision, f1 in _EXAMPLE.findall(output)
        if name == wanted
    }
    return tuple(scores[number] for number in range(1, count + 1))
