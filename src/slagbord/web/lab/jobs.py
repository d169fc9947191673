"""The lab's jobs. Each runs in a process of its own, so that the table stays quick and a job can be ended."""

from collections.abc import Callable, Sequence
from contextlib import closing
from secrets import token_hex
from threading import Lock, Thread
from typing import Any, Literal, NamedTuple

from slagbord.errors import InputError, LimitError, SlagbordError
from slagbord.lab.workers import Worker, tell_progress
from slagbord.messages import Message, msg
from slagbord.text.lab.spreadsheet import study_csv
from slagbord.text.language import language, on_a_page, say

MOST_RUNNING = 2
MOST_KEPT = 10
_MOST_GLANCES = 400


class Order(NamedTuple):
    """A job to be done.

    `work` is a function of `slagbord.balance`, with all its arguments but `progress` and `workers`.
    """

    work: Callable[..., Any]
    address: str
    language: str
    brief: bool
    """Only the findings are wanted."""


class Finished(NamedTuple):
    title: str
    findings: list[str]
    html: str = ""
    pictures: Sequence[bytes] = ()
    report: bytes = b""
    csv: bytes = b""


class Job:
    def __init__(self, title: Message, work: Callable[..., Any], *, brief: bool = False) -> None:
        self.id = token_hex(6)
        self.title = title
        self.address = f"/lab/jobs/{self.id}"
        self.state: Literal["running", "finished", "failed", "cancelled"] = "running"
        self.progress = 0.0
        self.result: Finished | None = None
        self.failure: Message | None = None
        self._cancelled = False
        self.worker = Worker()
        order = Order(work, self.address, language.get(), brief)
        self._follower = Thread(target=self._follow, args=(order,), daemon=True)
        self._follower.start()

    def cancel(self) -> None:
        """End the job, and return when its process is gone."""
        self._cancelled = True
        self.worker.process.kill()
        self._follower.join()

    def _follow(self, order: Order) -> None:
        failure = msg("The job ended without an answer. Try again, or ask for less.")
        try:
            with closing(self.worker) as worker:
                worker.send(_finish)
                worker.send(order)
                self.result = worker.answer(self._note_progress)
        except SlagbordError as error:
            failure = error.message
        finally:
            if self.result or self._cancelled:
                self.state = "finished" if self.result else "cancelled"
            else:
                self.failure, self.state = failure, "failed"

    def _note_progress(self, done: int, total: int) -> None:
        self.progress = done / max(total, 1)


def _finish(order: Order) -> Finished:
    """Do the job and draw its result. This runs in the worker, so only that loads the charts."""
    language.set(order.language)
    on_a_page.set(True)
    # One core: the other is the table's.
    study = order.work(progress=tell_progress, workers=1).study
    findings = [say(finding.text) for _, answer in study.parts for finding in answer.findings]
    if order.brief:
        return Finished(say(study.title), findings)
    from slagbord.text.lab.page import pictures_of, report_html, study_html

    pictures = pictures_of(study)
    html = study_html(study, (f"{order.address}/charts/{number}" for number in range(len(pictures))))
    return Finished(
        say(study.title), findings, html, pictures, report_html(study, pictures), study_csv(study)
    )


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._glances: dict[tuple[str, str], Finished | Message] = {}
        self._glancing: tuple[tuple[str, str], Job] | None = None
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

    def glance(self, mark: str, title: Message, work: Callable[..., Any]) -> Finished | Message | None:
        """Give the findings of work that nobody ordered, or why it failed, or None until either is known.

        One runs at a time, beside the ordered jobs. Work with the same `mark` is done once.
        """
        key = mark, language.get()
        with self._lock:
            if self._glancing and (job := self._glancing[1]).state != "running":
                if len(self._glances) >= _MOST_GLANCES:
                    del self._glances[next(iter(self._glances))]
                if answer := job.result or job.failure:
                    self._glances[self._glancing[0]] = answer
                self._glancing = None
            if key not in self._glances and self._glancing is None:
                self._glancing = key, Job(title, work, brief=True)
            return self._glances.get(key)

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
        if self._glancing:
            self._glancing[1].cancel()
