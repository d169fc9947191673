"""The lab's page, and its jobs."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from slagbord.errors import InputError, SlagbordError
from slagbord.messages import msg
from slagbord.text.lab.page import study_style
from slagbord.web.access import Host
from slagbord.web.forms import Form, text_in
from slagbord.web.lab.bench import KINDS, Bench
from slagbord.web.lab.danger import DANGER, trial_of
from slagbord.web.lab.jobs import Finished, Job, Jobs
from slagbord.web.lab.orders import order_in
from slagbord.web.pages import render

router = APIRouter(prefix="/lab", include_in_schema=False)


def _jobs(request: Request, server_state: Host) -> Jobs:
    jobs: Jobs = request.app.state.lab
    return jobs


HostsJobs = Annotated[Jobs, Depends(_jobs)]


def _finished(jobs: HostsJobs, job_id: str) -> Finished:
    if (result := jobs.find(job_id).result) is None:
        raise InputError(msg("That job has no result. Wait for it, or run it again in the lab."))
    return result


Result = Annotated[Finished, Depends(_finished)]


def _state(request: Request, job: Job) -> Response:
    return render("lab/job.html", job=job, brief="brief" in request.query_params)


@router.get("")
def page(
    server_state: Host, jobs: HostsJobs, kind: str = "duel", game: str = "", subject: str = "", job: str = ""
) -> Response:
    kept, bench = jobs.newest_first(), Bench.of(server_state, game, kind, subject)
    return render(
        "lab/page.html",
        bench=bench,
        place=bench.place(),
        kinds=KINDS,
        jobs=kept,
        job=next((each for each in kept if each.id == job), None),
        brief=False,
    )


@router.get("/study.css")
def style(server_state: Host) -> Response:
    return Response(study_style(), media_type="text/css")


@router.get("/jobs")
def kept(jobs: HostsJobs, kind: str = "duel", game: str = "", subject: str = "") -> Response:
    place = urlencode({"kind": kind, "game": game, "subject": subject})
    return render("lab/kept.html", jobs=jobs.newest_first(), place=place)


@router.post("/jobs")
def start(request: Request, server_state: Host, jobs: HostsJobs, form: Form) -> Response:
    return _state(request, jobs.start(*order_in(server_state, form)))


@router.post("/danger")
def danger(server_state: Host, jobs: HostsJobs, form: Form) -> Response:
    """Tell how dangerous an encounter is, or why there is no telling. Status 202 says to ask again."""
    if server_state.campaign is None:
        raise server_state.why_closed()
    world = server_state.campaign.world()
    try:
        trial = trial_of(world, text_in(form, "lab.encounter"))
        answer = jobs.glance(trial.mark(world), DANGER, trial.work)
    except SlagbordError as error:
        answer = error.message
    if answer is None:
        return Response(status_code=202)
    return render("lab/findings.html", findings=answer.findings if isinstance(answer, Finished) else [answer])


@router.get("/jobs/{job_id}")
def state(request: Request, jobs: HostsJobs, job_id: str) -> Response:
    return _state(request, jobs.find(job_id))


@router.post("/jobs/{job_id}/cancel")
def cancel(request: Request, jobs: HostsJobs, job_id: str) -> Response:
    job = jobs.find(job_id)
    job.cancel()
    return _state(request, job)


@router.get("/jobs/{job_id}/charts/{number}")
def chart(result: Result, number: int) -> Response:
    if not 0 <= number < len(result.pictures):
        raise InputError(msg("There is no page at this address. Check the link."))
    return Response(result.pictures[number], media_type="image/png")


@router.get("/jobs/{job_id}/report")
def report(result: Result) -> Response:
    return _download(result.report, "text/html", "lab-report.html")


@router.get("/jobs/{job_id}/csv")
def csv(result: Result) -> Response:
    return _download(result.csv, "text/csv", "lab-tables.csv")


def _download(content: bytes, media_type: str, name: str) -> Response:
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type)
