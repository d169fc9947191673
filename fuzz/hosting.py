"""The routes that `fuzz.routes` leaves out, and uploads: `python -m fuzz.hosting SECONDS`.

The server runs in this process, so that an invitation can be kept to a second loopback address.
"""

import json
import os
import sys
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.parse import quote

import httpx

from fuzz.findings import SECONDS_TO_HANG, VALUES, WORDS
from fuzz.routes import encoded, findings, random, send, statuses
from slagbord import catalog
from slagbord.web import network
from slagbord.web.server_state import ServerState
from tests.browser.conftest import running

EXAMPLES = Path(__file__).parents[1] / "examples"
SHEETS = [(each.name, each.read_bytes()) for each in (EXAMPLES / "sheets").iterdir() if each.is_file()]
HOUSE_RULES = [each.read_bytes() for each in EXAMPLES.rglob("*.toml") if b"rulings]" in each.read_bytes()]


def raw(text):
    return text.encode(errors="surrogateescape")


def word(*usual):
    return random.choice(usual if usual and random.randrange(3) else WORDS)


def spoiled(content):
    for _ in range(random.randrange(3)):
        at = random.randrange(len(content) + 1)
        content = content[:at] + raw(word()) + content[at + random.randrange(20) :]
    return content


def post(client, address, **fields):
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    send(client, "POST", address, content=encoded(fields), headers=kind)


def upload(client, address, parts):
    """Each part is a field's name, a file's name or None, and the content."""
    body = b""
    for name, file, content in parts:
        named = "" if file is None else f'; filename="{file}"'
        body += raw(f'--x\r\nContent-Disposition: form-data; name="{name}"{named}\r\n\r\n')
        body += content + b"\r\n"
    body += b"--x--\r\n"
    charset = random.choice([""] * 20 + ["utf-16", "nonsense", "idna", "undefined", "hex", "unicode_escape"])
    kind = {"Content-Type": "multipart/form-data; boundary=x" + (charset and f"; charset={charset}")}
    send(client, "POST", address, content=body if random.randrange(8) else spoiled(body), headers=kind)


def people(server_state):
    return list(server_state.campaign.world().characters) if server_state.campaign else []


def lobby(client, server_state):
    # Every path stays inside the fuzzer's own folder, which is the working directory.
    files = [str(each) for each in Path().rglob("*") if each.name != "key"]
    if server_state.campaign and (export := send(client, "GET", "/table/export")):
        Path("export.json").write_bytes(spoiled(export.content))
    address = "/lobby/" + random.choice(["create", "demo", "demo", "open", "open", "close"])
    path = word("export.json", random.choice(files), word() + ".json")
    post(client, address, game=word(*catalog.GAME_IDS), name=word("Fuzz"), path=path)
    send(client, "GET", "/", follow_redirects=True)
    if server_state.campaign is None:
        post(client, "/lobby/demo", game=random.choice(catalog.GAME_IDS))


def seats(client, server_state):
    post(
        client,
        "/table/invite" + random.choice(["", "/stop", "/revoke"]),
        character=word(*people(server_state)),
    )
    send(client, "GET", "/table/invite")


def joining(client, server_state):
    tokens = [links[0].rpartition("/")[2] for links in server_state.links().values()]
    token = quote(raw(word(server_state.key, *tokens)[:9999]), "")
    send(client, "GET", f"/join/{token}")
    token = raw(word(server_state.key, *tokens)[:9999])
    headers = {"Authorization": b"Bearer " + token if random.randrange(2) else b"none"}
    headers |= {"Cookie": b"slagbord-1=" + token, "Last-Event-ID": raw(word()[:999])}
    with suppress(httpx.LocalProtocolError), client.stream("GET", "/live", headers=headers) as stream:
        findings.tried += 1
        statuses[stream.status_code] += 1
        if stream.is_server_error or not next(stream.iter_raw()):
            findings.add("/live fails", ascii(headers))


def removing(client, server_state):
    post(client, "/table/do/remove", actor=word(*people(server_state)))
    body = json.dumps({"actor": random.choice(people(server_state) * 20 + VALUES)})
    send(client, "POST", f"/api/commands/{server_state.campaign.game.id}/remove", content=body)
    send(client, "GET", "/table")
    post(client, "/table/undo")


def sheets(client, server_state):
    own = [each for each in SHEETS if server_state.campaign.game.id in each[0]]
    if (workbook := send(client, "GET", "/table/sheets/export")) and workbook.is_success:
        own.append(("all.xlsx", workbook.content))
    chosen = random.choices(own, k=random.choice([0, 1, 1, 1, 2]))
    parts = [("files", word(name, name, word() + name), spoiled(content)) for name, content in chosen]
    parts += [(name, None, b"on") for name in ("replace", "confirm") if random.randrange(2)]
    upload(client, "/table/sheets", [*parts, ("encoding", None, raw(word("", "", "cp1252", "utf-16")))])


def house_rules(client, _):
    file = None if random.randrange(6) else "house.toml"
    upload(client, "/table/house-rules", [("text", file, spoiled(random.choice(HOUSE_RULES)))])
    if not random.randrange(4):
        post(client, "/table/house-rules", remove=word())


if __name__ == "__main__":
    network.local_addresses = lambda: ["127.0.0.2"]
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SLAGBORD_HOME"] = folder
        server_state, end = ServerState(Path(folder)), monotonic() + int(sys.argv[1])
        server_state.create(catalog.GAME_IDS[0], demo=True)
        how = {"headers": {"Authorization": f"Bearer {server_state.key}"}, "timeout": SECONDS_TO_HANG}
        with running(server_state) as link, httpx.Client(base_url=link, trust_env=False, **how) as client:
            while monotonic() < end:
                work = random.choice([lobby, seats, joining, removing, sheets, sheets, house_rules])
                (work if server_state.campaign else lobby)(client, server_state)
    print(dict(statuses))
    sys.exit(findings.status())
