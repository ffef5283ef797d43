"""Maps over worker processes and over threads, which keep order and read only a little ahead."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing.pool import ThreadPool
from threading import Thread
from typing import Any, TypeVar

from bartgraphsumm.runtime.errors import InputError
from bartgraphsumm.runtime.settings import require_integer

Item = TypeVar("Item")
Result = TypeVar("Result")
USUAL_THREADS = 4
_AHEAD_PER_WORKER = 8
_MAX_WORKERS = 512
# The function travels once to each worker, since it may hold a tokenizer.
_worker: dict[str, Callable[[Any], Any]] = {}


def ordered_map(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """`map` over so many processes. With more than one, the function and the items must be picklable."""
    require_integer("workers", workers, 1, _MAX_WORKERS)
    if workers == 1:
        yield from map(function, items)
        return
    pool = ProcessPoolExecutor(
        workers,
        mp_context=multiprocessing.get_context("spawn"),
        initializer=_start_worker,
        initargs=(pickle.dumps(function),),
    )
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(_call, item))
            if len(pending) > workers * _AHEAD_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise InputError("A worker process died, perhaps for lack of memory; run the command again to resume") from None
    finally:
        pool.shutdown(cancel_futures=True)


def in_threads(
    function: Callable[[Item], Result], items: Iterable[Item], count: int = USUAL_THREADS
) -> Iterator[Result]:
    """`map` for requests to a server, a batch at a time, so that none is paid for after one has failed."""
    waiting = iter(items)
    # Its threads, unlike an executor's, do not hold up Ctrl-C.
    with ThreadPool(count) as pool:
        while batch := list(islice(waiting, count)):
            yield from pool.map(function, batch)


def _start_worker(pickled_function: bytes) -> None:
    # Unpickling imports torch or numpy, which choose their number of threads just then.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    _worker["function"] = pickle.loads(pickled_function)
    # Ctrl-C reaches every process, and it is the parent that handles it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _call(item: Any) -> Any:
    return _worker["function"](item)


def _exit_with_parent() -> None:
    """End this worker when its parent dies, since a killed parent cannot shut the pool down."""
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
