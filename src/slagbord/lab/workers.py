"""Long work on several cores. No worker outlives the call, however it ends."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeAlias, TypeVar

from slagbord.errors import InputError
from slagbord.lab.limits import MAX_WORKERS, within
from slagbord.messages import msg

Progress: TypeAlias = Callable[[int, int], None]
"""Is told how much is done, and how much there is."""
Task = TypeVar("Task")
Answer = TypeVar("Answer")

_LARGEST_POOL = 61  # Windows refuses more.
_work: list[Callable[[Any], Any]] = []
# A worker that ended halfway through sending an answer would leave the pool waiting for the rest for ever.
_between_tasks = threading.Lock()


def worker_count(asked: int | None) -> int:
    """None is one for each core."""
    if asked is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if asked < 1:
        raise InputError(msg("The work needs a worker. Ask for 1 or more."), "workers")
    within(asked, MAX_WORKERS, msg("Workers"), msg("Ask for no more than there are cores."), "workers")
    return asked


def share_out(
    work: Callable[[Task], Answer], tasks: Sequence[Task], workers: int, take: Callable[[Task, Answer], None]
) -> None:
    """Hand each task's answer to `take`, in order. `work` is sent to each worker once."""
    workers = min(workers, len(tasks), _LARGEST_POOL)
    if workers <= 1 or multiprocessing.current_process().daemon:
        for task in tasks:
            take(task, work(task))
        return
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _begin, (work, lifeline))
    try:
        waiting: deque[Future[Answer]] = deque()
        for number, task in enumerate(tasks):
            with _interrupts_held():
                ahead = tasks[number + len(waiting) : number + 2 * workers]
                waiting.extend(pool.submit(_do, each) for each in ahead)
            take(task, waiting.popleft().result())
    except BaseException:
        held.close()
        raise
    finally:
        pool.shutdown()
        held.close()
        lifeline.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the mask, so Ctrl-C cannot reach it while it is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(work: Callable[[Any], Any], lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _between_tasks.acquire()
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    _work.append(work)


def _end_with(lifeline: Connection) -> None:
    """The line is cut when the caller gives up, and also when it is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    caller = multiprocessing.parent_process()
    while caller and caller.is_alive() and not _between_tasks.acquire(timeout=0.05):
        pass
    os._exit(1)


def _do(task: object) -> Any:
    _between_tasks.release()
    try:
        return _work[0](task)
    finally:
        _between_tasks.acquire()
