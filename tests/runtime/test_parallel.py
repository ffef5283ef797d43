import os
from functools import partial

from bartgraphsumm.runtime.parallel import ordered_map


class ThreadsWhenUnpickled:
    def __reduce__(self):
        return os.getenv, ("OMP_NUM_THREADS",)


def test_a_worker_has_one_thread_before_it_imports_its_function(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert list(ordered_map(partial("{}".format, ThreadsWhenUnpickled()), range(2), workers=2)) == ["1", "1"]
