import errno
import fcntl
import subprocess
from threading import Timer

import pytest

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.locks import take_lock, temporary_lock


def test_a_child_keeps_the_lock_after_its_parent_lets_go(tmp_path):
    with (tmp_path / "lock").open("a") as file:
        take_lock(file, "it")
        child = subprocess.Popen(["cat"], stdin=subprocess.PIPE, pass_fds=[file.fileno()])
    with child, (tmp_path / "lock").open("a") as file:
        with pytest.raises(InputError, match="Another process is writing it"):
            take_lock(file, "it")
        Timer(0.1, child.stdin.close).start()
        take_lock(file, "it", wait=True)
        assert child.stdin.closed


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_still_works_and_keeps_no_lock_file(tmp_path, monkeypatch, code):
    refused = []

    def refuse(*arguments):
        refused.append(arguments)
        raise OSError(code, "no locks here")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with temporary_lock(tmp_path / "lock", "it"):
        assert refused
    assert not any(tmp_path.iterdir())
