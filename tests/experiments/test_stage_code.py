"""A stage is done again when any file that it runs or reads has changed."""

import os
import shutil
from pathlib import Path

import pytest
from support import program

from bartgraphsumm.experiments.loading import load_experiments
from bartgraphsumm.experiments.plan import Plan
from bartgraphsumm.experiments.stage_code import reach_of
from bartgraphsumm.model import kernels
from bartgraphsumm.runtime import code_version


@pytest.fixture
def append(root, tmp_path, monkeypatch):
    """Add a line to a file in a copy of the code."""

    def forget():
        for each in vars(code_version).values():
            getattr(each, "cache_clear", lambda: None)()

    for package in ("bartgraphsumm", "bartgraphsumm_english", "graph_construction"):
        shutil.copytree(root / package, tmp_path / "code" / package, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(code_version, "ROOT", tmp_path / "code")

    def append(name, line):
        path = tmp_path / "code" / name
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as file:
            print(line, file=file)
        forget()

    forget()
    yield append
    forget()


def test_a_change_renames_the_stages_that_run_it_and_those_after(cli, root, sample, tmp_path, append):
    def stages():
        places = "--data", sample, "--out", tmp_path / "out"
        settings = "generate.engine=fast", "baselines.lead.method=lead"
        return set(cli("run", root / "configs/smoke.yaml", *places, *settings, "--dry-run").stdout.split("# "))

    seen = [stages()]

    def renamed_by(name, line):
        append(name, line)
        seen.append(stages())
        return {stage.split()[0] for stage in seen[-1] - seen[-2]}

    writing = {"generate", "summarize", "evaluate"}
    assert renamed_by("bartgraphsumm/model/encoder.py", "# A comment.") == set()
    assert renamed_by("bartgraphsumm/summarize/writers/news.safetensors", "other weights") == writing
    assert renamed_by("bartgraphsumm/decoding/beam.py", "CHANGED = True") == writing
    assert renamed_by("bartgraphsumm/inputs/encoding.py", "CHANGED = True") == {"prepare", "train", *writing}
    assert renamed_by("bartgraphsumm_english/coreference/pronoun_weights.json", " ") >= {"annotate", "prepare", "train"}


def test_a_local_model_or_pipeline_counts_by_its_content_also_behind_a_tilde(root, tmp_path, monkeypatch):
    def keys():
        settings = "model.start=~/start", "recipe.graph.pipeline=~/pipeline", f"data={root}/data/sample"
        (experiment,) = load_experiments(root / "configs/smoke.yaml", settings)
        return {stage.title: stage.key for stage in Plan(experiment).stages}

    monkeypatch.setenv("HOME", str(tmp_path))
    for folder, stage in (("start", "convert"), ("pipeline", "annotate train")):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "weights").write_text("1")
        before = keys()
        (tmp_path / folder / "weights").write_text("22")
        assert {title for title, key in keys().items() if key != before[title]} >= {stage, "prepare", "train"}


@pytest.mark.parametrize("settings", [[], ["baselines.a.dtype=auto"]], ids=["unasked", "auto"])
def test_a_baseline_is_keyed_by_its_real_number_type_which_is_float32_unasked(root, tiny_bart, monkeypatch, settings):
    def stage(has_bfloat16):
        monkeypatch.setattr(kernels, "has_bfloat16_instructions", lambda: has_bfloat16)
        return Plan(experiment).waiting("summarize")[0]

    baseline = f"baselines.a={{model: {tiny_bart}, device: cpu}}"
    (experiment,) = load_experiments(root / "configs/smoke.yaml", [baseline, *settings])
    narrow, wide = stage(True), stage(False)
    assert narrow.number_type == ("bfloat16" if settings else "float32")
    assert (narrow.key != wide.key) == bool(settings)


def test_a_new_module_and_new_data_count_with_no_list_to_keep(append, tmp_path):
    append("bartgraphsumm/novel/part.py", "from . import deeper")
    append("bartgraphsumm/novel/deeper.py", "VALUE = 1")
    append("bartgraphsumm/novel/tables/weights.onnx", "1")
    append("bartgraphsumm/text/lcs.py", "def later():\n    from bartgraphsumm.novel.part import deeper")
    files = {file.name for file in code_version.files_behind("bartgraphsumm.text.lcs")}
    assert {"part.py", "deeper.py", "weights.onnx"} <= files
    assert "beam.py" not in files
    before = code_version.code_version()
    append("bartgraphsumm/report/assets/report.css", "a {}")
    assert code_version.code_version() != before


# Each process notes the files whose functions it calls after its imports.
TRACER = """
import atexit, os, sys

called = set()

def note(frame, event, _):
    if frame.f_code.co_filename.startswith(os.environ["TRACED"]) and frame.f_code.co_filename not in called:
        caller = frame
        while caller and "importlib" not in caller.f_code.co_filename:
            caller = caller.f_back
        if caller is None:
            called.add(frame.f_code.co_filename)

def write():
    kind = "train" if "fairseq-train" in sys.argv[0] else sys.argv[1]
    with open(os.path.join(os.path.dirname(__file__), kind + ".called"), "a") as file:
        print(*called, sep="\\n", file=file)

sys.settrace(note)
atexit.register(write)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [["train.lora_rank=2"], ["recipe.selection=salient", "train.best_by=rouge"]], ids=["plain", "salient"]
)
def test_no_stage_calls_the_code_that_is_left_out_of_its_version(root, sample, tiny_bart, tmp_path, settings):
    (tmp_path / "sitecustomize.py").write_text(TRACER)
    config = root / "configs/smoke.yaml"
    settings = [*settings, f"model.start={tiny_bart}", "generate.engine=fast", "baselines.a.method=salient"]
    traced = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{root}", "TRACED": str(root / "bartgraphsumm")}
    program("bartgraphsumm", "run", config, "--data", sample, "--out", tmp_path / "out", *settings, env=traced)
    (experiment,) = load_experiments(config, settings)
    calls = {path.stem: set(map(Path, path.read_text().splitlines())) for path in tmp_path.glob("*.called")}
    assert calls.keys() >= {"convert", "prepare", "train", "generate", "summarize", "evaluate"}
    starting = {root / "bartgraphsumm" / name for name in ("__main__.py", "cli/__init__.py", "cli/app.py")}
    for kind in calls.keys() - {"run"}:
        assert len(calls[kind]) > 10
        entries, left_out = reach_of(kind, experiment)
        assert calls[kind] - code_version.files_behind(*entries, without=left_out) <= starting, kind
