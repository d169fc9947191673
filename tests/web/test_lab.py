"""The lab's jobs: who may start them, how many, and that their processes end."""

import re
import time
from functools import partial

import pytest
from starlette.datastructures import FormData

from slagbord import balance
from slagbord.messages import msg
from slagbord.web.lab.jobs import Job
from slagbord.web.lab.orders import order_in
from tests.web import tables


def start(table, seat=None, **fields):
    form = {f"lab.{name}": value for name, value in fields.items()}
    return table.client.post("/lab/jobs", data=form, headers=table.headers(seat))


def long_fight(table):
    return start(table, kind="fight", fights="100000000", **{f"side1.{table.me}": 1, f"side2.{table.foe}": 1})


def address(response):
    return re.search(r'data-job="([^"]+)"', response.text)[1]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_only_the_game_master_reaches_the_lab(served):
    job = address(long_fight(served))
    for seat, status in ((served.me, 403), ("stranger", 401)):
        reads = ["/lab", job, f"{job}/report", f"{job}/csv", f"{job}/charts/0"]
        assert {served.get(seat, path).status_code for path in reads} == {status}
        assert served.post(seat, f"{job}/cancel").status_code == status
        assert start(served, seat, kind="audit").status_code == status
    assert '"/lab' not in served.get(served.me, "/table").text
    assert 'data-state="running"' in served.get(None, job).text


def test_jobs_are_bounded_and_end_when_cancelled_or_with_the_server(tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        first, _ = address(long_fight(table)), long_fight(table)
        assert "2 jobs at a time" in long_fight(table).text
        newer, older = table.client.app.state.lab.newest_first()
        assert "cancelled" in table.post(None, f"{first}/cancel").text
        assert (older.worker.process.is_alive(), newer.worker.process.is_alive()) == (False, True)
        assert long_fight(table).status_code == 200
        jobs = table.client.app.state.lab.newest_first()
    assert not any(job.worker.process.is_alive() for job in jobs)


def test_a_job_whose_process_is_killed_fails_with_a_word():
    sheet = {"name": "Bo", "weapons": ["Klubbe"]}
    job = Job(msg("Fight"), partial(balance.fight, sheet, sheet, fights=10**8, game="vern"))
    try:
        wait_for(lambda: job.progress)
        job.worker.process.kill()
        wait_for(lambda: job.state == "failed")
        assert "ended without an answer" in str(job.failure)
    finally:
        job.cancel()


def test_a_refusal_comes_back_from_the_job(served):
    job = address(start(served, kind="audit", topic="waer"))
    wait_for(lambda: "running" not in served.get(None, job).text)
    assert "Did you mean “wear”?" in served.get(None, job).text
    assert served.get(None, f"{job}/report").status_code == 404


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "fight"}, "A side is empty"),
        ({"kind": "fight", "fights": "many"}, "whole number"),
        ({"kind": "duel", "first": "gone"}, "two characters"),
        ({"kind": "race"}, "is unknown"),
    ],
)
def test_a_bad_form_starts_nothing(served, fields, cause):
    assert cause in start(served, **fields).text
    assert served.client.app.state.lab.newest_first() == []


@pytest.mark.parametrize("game", tables.CAST)
def test_every_page_opens_and_the_form_gives_the_librarys_answer(served):
    for kind in ("duel", "fight", "tournament", "audit", "compare", "compare&subject=tournament"):
        assert served.get(None, f"/lab?kind={kind}").status_code == 200
    _, danger = order_in(
        served.server_state, FormData({"lab.kind": "danger", f"lab.side2.{served.foe}": "2"})
    )
    party, foes = danger(fights=100, workers=1).sides
    assert (set(tables.CAST[served.game][:2]) <= set(party), foes) == (True, tables.CAST[served.game][2:] * 2)
    ruling = next(iter(served.campaign.world().rules.tables.rulings))
    fields = {"lab.kind": "compare", "lab.first": served.me, "lab.second": served.foe, "lab.vary": ruling}
    _, work = order_in(served.server_state, FormData(fields))
    assert work() == balance.compare_duel(served.me, served.foe, sweep=ruling, campaign=served.campaign)
