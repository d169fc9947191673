"""The lab's jobs. Each runs in a process of its own, so that the table stays quick and a job can be ended."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from threading import Lock, Thread
from typing import Any, Literal, NamedTuple

from slagbord.errors import InputError, LimitError
from slagbord.messages import Message, msg
from slagbord.text.language import language

MOST_RUNNING = 2
MOST_KEPT = 10


class Order(NamedTuple):
    """`work` is a function of `slagbord.balance`, with all its arguments but `progress` and `workers`."""

    work: Callable[..., Any]
    address: str
    language: str


class Finished(NamedTuple):
    title: str
    findings: list[str]
    html: str
    pictures: list[bytes]
    report: bytes
    csv: bytes


class Job:
    def __init__(self, title: Message, work: Callable[..., Any]) -> None:
        self.id = token_hex(6)
        self.title = title
        self.address = f"/lab/jobs/{self.id}"
        self.state: Literal["running", "finished", "failed", "cancelled"] = "running"
        self.progress = 0.0
        self.result: Finished | None = None
        self.failure: Message | None = None
        self._cancelled = False
        order = pickle.dumps(Order(work, self.address, language.get()))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "slagbord.web.lab.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._follower = Thread(target=self._follow, args=(order,), daemon=True)
        self._follower.start()

    def cancel(self) -> None:
        """Returns when the process is gone."""
        self._cancelled = True
        self.process.kill()
        self._follower.join()

    def _follow(self, order: bytes) -> None:
        news: object = None
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.process as process:
            assert process.stdin and process.stdout
            process.stdin.write(order)
            process.stdin.flush()
            while isinstance(news := pickle.load(process.stdout), float):
                self.progress = news
        self.process.wait()
        if isinstance(news, Finished):
            self.result, self.state = news, "finished"
        elif self._cancelled:
            self.state = "cancelled"
        else:
            broken = msg("The job ended without an answer. Try again, or ask for less.")
            self.failure, self.state = news if isinstance(news, Message) else broken, "failed"


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = Lock()

    def start(self, title: Message, work: Callable[..., Any]) -> Job:
        with self._lock:
            ended = [job.id for job in self._jobs.values() if job.state != "running"]
            if len(self._jobs) - len(ended) >= MOST_RUNNING:
                raise LimitError(
                    msg(
                        "The lab runs {limit} jobs at a time. Wait for one, or cancel it.", limit=MOST_RUNNING
                    )
                )
            if len(self._jobs) >= MOST_KEPT:
                del self._jobs[ended[0]]
            job = Job(title, work)
            self._jobs[job.id] = job
            return job

    def find(self, job_id: str) -> Job:
        if (job := self._jobs.get(job_id)) is None:
            raise InputError(msg("That result is no longer kept. Run it again in the lab."))
        return job

    def newest_first(self) -> list[Job]:
        with self._lock:
            return list(reversed(self._jobs.values()))

    def close(self) -> None:
        for job in self.newest_first():
            job.cancel()
