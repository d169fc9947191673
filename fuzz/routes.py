"""Every route, in every game and from both kinds of seat: `python -m fuzz.routes json|forms SECONDS`.

The JSON routes get what schemathesis makes of their description. The pages' forms are filled in as a browser
would, and then spoiled.
"""

import json
import re
import sys
from collections import Counter
from html.parser import HTMLParser
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from urllib.parse import quote, urlencode

import httpx
from fastapi.routing import iter_route_contexts

from fuzz.findings import SECONDS_TO_HANG, VALUES, WORDS, Findings, spoil
from fuzz.serving import demo_in, serving
from slagbord import catalog
from slagbord.web.app import create_app

# These would open the server to the network, take the campaign or a seat away, or never end.
LEFT_OUT = re.compile(r"/table/invite|/lobby/|/live|/api/|/join/|/do/remove")
random, findings, statuses = Random(), Findings(), Counter()


def send(client, method, address, **how):
    findings.tried += 1
    about = f"{method} {address:.200} {how!a:.400}"
    try:
        response = client.request(method, address, **how)
    except (httpx.InvalidURL, httpx.LocalProtocolError):
        findings.tried -= 1
        return None
    except httpx.TransportError as error:
        # A request that is too long may be cut off while it is being sent.
        if isinstance(error, httpx.TimeoutException) or len(address) + len(how.get("content", "")) < 60_000:
            findings.add(f"{type(error).__name__} {address.partition('?')[0]:.60}", about)
        return None
    statuses[response.status_code] += 1
    findings.refused += response.is_client_error or response.content.startswith(b'{"problem"')
    if response.is_server_error:
        findings.add(f"500 {method} {address.partition('?')[0]:.60}", about)
    if response.status_code == 429:
        sleep(1)
    return response


def encoded(fields):
    return urlencode(fields, doseq=True, errors="surrogateescape")


def json_routes(client, game, end):
    import schemathesis
    from hypothesis import HealthCheck, Phase, given, settings

    description = client.get("/api/openapi.json").json()
    schema, names = schemathesis.openapi.from_dict(description), client.get("/api/characters").json()
    others = tuple(f"/{other}/" for other in catalog.GAME_IDS if other != game)
    found = [each.ok() for each in schema.get_all_operations()]
    found = [each for each in found if not any(word in each.path for word in (*others, "/remove"))]
    random.shuffle(found)

    def play(case):
        body = case.body if isinstance(case.body, dict | list | str | int | float) else {}
        for key in ("actor", "target"):  # No made-up name would get past the first check.
            if isinstance(body, dict) and key in body and random.random() < 0.9:
                body[key] = random.choice(names)["name"]
        address = f"{case.formatted_path}?{encoded(case.query or {})}"
        send(client, case.method, address, content=json.dumps(body, default=str))
        if isinstance(body, dict) and body:
            spoil(body := json.loads(json.dumps(body, default=str)), random.choice)
            send(client, case.method, address, content=json.dumps(body))

    quick = settings(
        max_examples=8,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=HealthCheck,
    )
    for done, operation in enumerate(found * 100):
        if monotonic() > end and done >= len(found):
            print(f"{game}: {len(found)} operations")
            return
        quick(given(operation.as_strategy())(lambda case: play(case)))()


class Fields(HTMLParser):
    """Each field's name, with the values that the page offers."""

    def __init__(self, page):
        super().__init__()
        self.offered, self._last = {}, []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag in ("input", "select", "textarea", "button") and has.get("name"):
            self._last = self.offered.setdefault(has["name"], [""] * (has.get("type") == "checkbox") * 4)
        if tag in ("input", "option", "button", "textarea") and (has.get("name") or tag == "option"):
            self._last.append(has.get("value") or "")


def query_names(route):
    """The table's own page is a plain route, which declares none."""
    if not hasattr(route, "dependant"):
        return ["fragment", "character"]
    return [each.alias for each in route.dependant.query_params]


def form_routes(client, game, end):
    routes = [
        (method, route.path_format, query_names(route))
        for route in iter_route_contexts(create_app().routes)
        for method in route.methods or ()
    ]
    commands = re.findall(r"/table/do/([\w-]+)", client.get("/table/actions").text)
    people = [each["id"] for each in client.get("/api/characters").json()]
    rolls = list((rules := catalog.game(game)).actions(rules.rules()))
    busiest = [each for each in routes if re.search("command_id|roll_id|key|edit", each[1])]
    while monotonic() < end:
        method, pattern, queries = random.choice(routes + busiest * 3)
        keys = (
            [each["key"] for each in client.get("/api/view").json().get("questions", [])]
            if "{key" in pattern
            else []
        )
        usual = {"command_id": commands, "character_id": people, "roll_id": rolls, "key": keys}
        usual |= {"shelf_id": [game], "game_id": [game], "page_id": ["workshop", "bestiary"]}
        parts = {
            name: quote(
                random.choice(usual.get(name) if usual.get(name) and random.randrange(12) else WORDS)[:999],
                "",
                errors="surrogateescape",
            )
            for name in re.findall(r"\{(\w+)\}", pattern)
        }
        if LEFT_OUT.search(address := pattern.format(**parts)):
            continue
        page = send(client, "GET", re.sub(r"/(odds|jobs|effect)$", "", address))
        offered = Fields(page.text if page else "").offered
        for _ in range(3):
            fields = {name: random.choice(values or [""]) for name, values in offered.items()}
            odd = [
                *fields,
                *queries,
                *queries,
                "request",
                "number",
                "roll.dice",
                "roll.progress",
                "roll.answer",
            ]
            fields |= {random.choice(odd): random.choice(WORDS) for _ in range(random.randrange(3))}
            if method == "GET":
                send(client, method, f"{address}?{encoded({k: v[:9999] for k, v in fields.items()})}")
            elif address == "/table/edit":
                sheet = client.get(f"/api/characters/{(actor := random.choice(people))}").json()
                key = random.choice(re.findall(r'"(\w+)":', json.dumps(sheet)))
                spoil(
                    body := {"actor": actor, "changes": {key: random.choice(VALUES)}, "expected": {key: 0}},
                    random.choice,
                )
                send(
                    client,
                    method,
                    address,
                    content=json.dumps(body),
                    headers={"Content-Type": "application/json"},
                )
            else:
                kind = (
                    "application/x-www-form-urlencoded"
                    if random.randrange(20)
                    else "multipart/form-data; boundary=x"
                )
                send(client, method, address, content=encoded(fields), headers={"Content-Type": kind})


def fuzz(work, game, seat, seconds, folder):
    path, tokens = demo_in(folder, game)
    how = {
        "headers": {"Authorization": f"Bearer {tokens[seat]}"},
        "trust_env": False,
        "timeout": SECONDS_TO_HANG,
    }
    with serving(folder, path) as server, httpx.Client(base_url=server.address, **how) as client:
        work(client, game, monotonic() + seconds)
        sleep(1)
        if not (last := client.get("/table")).is_success:
            findings.add(f"the table is left unusable: {last.status_code}", last.text[-600:])
    for trace in (folder / "errors").read_text().split("Traceback")[1:]:
        ours = re.findall(r'slagbord/(\S+)", line (\d+)', trace)
        findings.add(f"traceback at {ours[-3:]}", re.findall(r"(?m)^\S+Error.{0,200}", trace))


if __name__ == "__main__":
    work = {"json": json_routes, "forms": form_routes}[sys.argv[1]]
    rounds = list(product(catalog.GAME_IDS, ("game master", "player")))
    for game, seat in rounds:
        with TemporaryDirectory() as folder:
            fuzz(work, game, seat, int(sys.argv[2]) / len(rounds), Path(folder))
    print(dict(statuses))
    sys.exit(findings.status())
