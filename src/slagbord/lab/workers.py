"""Runs long work in other processes. No worker outlives its caller, however that ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeAlias, TypeVar

from slagbord.errors import InputError, SlagbordError
from slagbord.lab.limits import MAX_WORKERS, within
from slagbord.messages import msg

Progress: TypeAlias = Callable[[int, int], None]
"""Is told how much is done, and how much there is."""
Task = TypeVar("Task")
Answer = TypeVar("Answer")

_LARGEST_POOL = 61  # Windows cannot wait for more.
_caller: list[Connection] = []


class Worker:
    """A process that is first sent a function, and then answers each task that it is sent with it."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _interrupts_held(), theirs:
            self.process.start()

    def send(self, order: object) -> None:
        with _explained_loss():
            self.line.send(order)

    def answer(self, progress: Progress = lambda done, total: None) -> Any:
        """Wait for the answer to the last task, or raise what the task raised."""
        while True:
            with _explained_loss():
                kind, news = self.line.recv()
            if kind == "answer":
                return news
            if kind == "error":
                raise news
            progress(*news)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.line.close()


def tell_progress(done: int, total: int) -> None:
    """Pass a task's progress from its worker to the caller."""
    _caller[0].send(("progress", (done, total)))


def worker_count(asked: int | None) -> int:
    """Check how many workers were asked for. None gives one for each core."""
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
    with ExitStack() as pool:
        idle = [pool.enter_context(closing(Worker())) for _ in range(workers)]
        for worker in idle:
            worker.send(work)
        busy: dict[Any, tuple[Worker, int]] = {}
        answers: dict[int, Answer] = {}
        sent = 0
        for number, task in enumerate(tasks):
            while True:
                # Only a few tasks ahead, so that answers do not pile up behind a slow one.
                while idle and sent < min(len(tasks), number + 2 * workers):
                    (worker := idle.pop()).send(tasks[sent])
                    busy[worker.line], sent = (worker, sent), sent + 1
                if number in answers:
                    break
                for line in wait(list(busy)):
                    worker, done = busy.pop(line)
                    answers[done] = worker.answer()
                    idle.append(worker)
            take(task, answers.pop(number))


@contextmanager
def _explained_loss() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise SlagbordError(msg("The job ended without an answer. Try again, or ask for less.")) from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A worker inherits the mask, so it cannot be interrupted while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_caller, daemon=True).start()
    _caller.append(line)
    with suppress(EOFError, OSError):
        work = line.recv()
        while True:
            task = line.recv()
            try:
                news = ("answer", work(task))
            except Exception as error:
                news = ("error", error)
            line.send(news)


def _end_with_the_caller() -> None:
    if caller := multiprocessing.parent_process():
        caller.join()
    os._exit(1)
