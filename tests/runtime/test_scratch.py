"""A killed command leaves none of the user's text in the temporary folder."""

import os
import subprocess
import sys
from subprocess import PIPE

import pytest
from support import BIN

from bartgraphsumm.runtime.scratch import PipedPath


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


def test_a_killed_grouping_leaves_nothing(articles, temporary, tmp_path):
    os.mkfifo(unread := tmp_path / "unread")
    command = [BIN / "bartgraphsumm", "summarize", *articles, "--group", "--method", "lead", "-o", unread]
    with subprocess.Popen(command, stderr=PIPE) as process:
        first_line = process.stderr.readline()
        process.kill()
    assert (first_line[:12], list(temporary.iterdir())) == (b"Documents: 3", [])


def test_a_kill_leaves_nothing_of_standard_input(temporary):
    with subprocess.Popen([BIN / "bartgraphsumm", "summarize", "-", "--method", "lead"], stdin=PIPE) as process:
        process.stdin.write(b"The dam gave way.\n" * 500_000)
        process.stdin.flush()
        process.kill()
    assert list(temporary.iterdir()) == []


def test_a_scratch_folder_goes_when_its_process_is_killed(temporary):
    script = """
import os, signal
from bartgraphsumm.runtime.scratch import scratch_folder
with scratch_folder() as folder:
    (folder / "a.txt").write_text("The dam gave way.")
    print(folder, flush=True)
    os.killpg(0, signal.SIGKILL)
"""
    # The output ends only when the process that sweeps has ended too.
    killed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, start_new_session=True)
    assert killed.stdout.startswith(str(temporary))
    assert list(temporary.iterdir()) == []


def test_readers_of_one_pipe_keep_their_own_places(tmp_path):
    (tmp_path / "rest").write_bytes(b"b" * 100_000)
    with (tmp_path / "rest").open("rb") as rest:
        path = PipedPath.copy_of("stdin.json", b"a", rest)
    with path.open("rb") as first, path.open("rb") as second:
        assert first.read(1) + second.read() + first.read() == b"aa" + b"b" * 200_000
