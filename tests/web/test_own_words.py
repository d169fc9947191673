"""No id, flag or engine word reaches a page. Routes, commands, fields and rows are found, not listed."""

import json
import re
from functools import cache, lru_cache
from html.parser import HTMLParser
from random import Random

import pytest
from pydantic import BaseModel

from slagbord.campaign.exchange.adventures.writing import adventure_in
from slagbord.core.rules.tables import Row, find
from slagbord.errors import InputError, SlagbordError
from slagbord.messages import Message, msg, with_hint
from slagbord.text.language import for_pages, say, speaking, translations
from slagbord.web import allowance
from tests.conformance.random_play import made_up_values
from tests.web import tables

LANGUAGES = ("sv", "nb")
WORD = re.compile(r"(?<![\w/.-])(?:--)?\w+(?:[-.]\w+)*")
# A flag, a made id, a field's name, or a path of keys.
TECHNICAL = re.compile(r"--[a-z].*|[ct][0-9a-f]{10}|[a-z]+(_[a-z]+)+|[a-z]{3,}(\.[a-z]{5,})+")
# Downloads, and what is printed for the terminal.
NOT_PAGES = re.compile(r"/api/|/static/|/screens/|/join/|\.\w+$")


class Page(HTMLParser):
    """Gathers what a reader reads, and the dialogs that can be opened. Code is there to be typed."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.opens, self._unread = [], [], 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self._unread += tag in ("code", "pre", "textarea", "script", "style")
        if not self._unread:
            self.texts += [given[each] for each in ("aria-label", "placeholder", "title") if given.get(each)]
        if "data-open" in given:
            self.opens.append((given["data-open"], json.loads(given.get("data-values") or "{}")))

    def handle_endtag(self, tag):
        self._unread -= tag in ("code", "pre", "textarea", "script", "style")

    def handle_data(self, data):
        if not self._unread:
            self.texts.append(data)


# Many routes and both seats get the same page.
parsed = lru_cache(1000)(Page)


def parts_of(value):
    yield value
    if isinstance(value, BaseModel | dict):
        for each in dict(value).values():
            yield from parts_of(each)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from parts_of(each)


@cache
def words_of(code):
    """Some ids are also words of the language, such as normal."""
    with speaking(code):
        texts = translations()._catalog.values()
    return set(re.findall(r"(?<![\w{-])[^\W_]+(?![\w}-])", " ".join(texts)))


class Reader:
    def __init__(self, campaign):
        rules, commands = campaign.world().rules, campaign.commands()
        parts = list(parts_of(rules.tables))
        prompts = [prompt for kind in commands.values() for prompt in kind.prompts(rules)]
        self._ids = {
            *commands,
            *(key for each in parts if isinstance(each, dict) for key in each if isinstance(key, str)),
            *(prompt.name for prompt in prompts),
            *(key for prompt in prompts for key in prompt.choices or ()),
            *("players", "game-master", "actor"),
        } - {word for row in parts if isinstance(row, Row) for word in row.name.lower().split()}
        # The demo's own notes and its adventure are in English.
        written = [campaign.show().to_json(), adventure_in(campaign.world())]
        self._own = [each for each in parts_of(written) if isinstance(each, str) and " " in each]
        self._own.sort(key=len, reverse=True)
        self.found, self._read = {}, set()

    def read(self, text, code, place):
        if (text, code) in self._read:
            return
        self._read.add((text, code))
        for own in self._own:
            text = text.replace(own, " ")
        for word in WORD.findall(text):
            if TECHNICAL.fullmatch(word) or (
                word.islower()
                and not re.fullmatch(r"d\d+", word)
                and word in self._ids
                and word not in words_of(code)
            ):
                self.found.setdefault(word, f"{place} ({code}): {text.strip()[:160]}")


def walk(table, reader, seat, code):
    """Read each page, and each dialog that one leads to."""
    headers = table.headers(seat) | {"Accept-Language": code}
    paths = [path for _, path in tables.requests(table, [table.me], "GET") if not NOT_PAGES.search(path)]
    waiting = [(path, {"actor": table.me, "character": table.me}) for path in paths] + [("/table", {})]
    met, count = set(), 0
    while waiting:
        path, values = waiting.pop()
        if (key := (path, *sorted(values))) in met:
            continue
        met.add(key)
        response = table.client.get(path, params=values, headers=headers)
        assert response.status_code < 500, path
        kind = "" if "content-disposition" in response.headers else response.headers.get("content-type", "")
        replies = (
            [each for key, each in response.json().items() if key != "field" and isinstance(each, str)]
            if "json" in kind
            else []
        )
        for html in [response.text] if "html" in kind else replies:
            page = parsed(html)
            waiting += page.opens
            count += 1
            for text in page.texts:
                reader.read(text, code, path)
    return count


def play_at_random(campaign, reader):
    """Give every command with made-up values, right and wrong, and read its refusal or its report."""
    random, refusals = Random(1), 0
    for kind in campaign.commands().values():
        if kind.id in ("remove", "set-house-rules", "import"):
            continue
        world, state = campaign.world(), campaign.show().to_json()
        choices = [prompt for prompt in kind.prompts(world.rules) if prompt.choices and not prompt.ask.rare]
        for spoiled in [{}] * 3 + [{each.name: ["qq"] if each.many else "qq"} for each in choices]:
            values = made_up_values(kind, world, {**state, "state": {}, "characters": named(state)}, random)
            try:
                report = campaign.do(kind(**values | spoiled), seed=random.getrandbits(32)).report
                texts = [report.title, *(line.text for line in report.lines)]
            except SlagbordError as error:
                texts, refusals = [error.message], refusals + 1
            for code in LANGUAGES:
                with speaking(code), for_pages():
                    for text in texts:
                        reader.read(say(text), code, kind.id)
    return refusals


def named(state):
    """Keep of each character only what a person would type."""
    return [{"name": each["name"], "conditions": []} for each in state["characters"]]


@pytest.mark.parametrize("game", tables.CAST)
def test_pages_dialogs_and_refusals_hold_no_id(served, monkeypatch):
    monkeypatch.setattr(allowance.Bucket, "empty", False)
    campaign, reader = served.campaign, Reader(served.campaign)
    campaign.do(campaign.commands()["start-fight"](), seed=1)
    for seat, code in [(None, "sv"), (served.me, "nb")]:
        assert walk(served, reader, seat, code) > 30
    campaign.undo()
    assert play_at_random(campaign, reader) > 30
    for seat, code in [(None, "nb"), (served.me, "sv")]:
        assert walk(served, reader, seat, code) > 30
    assert not reader.found, "\n".join(f"{word}: {place}" for word, place in reader.found.items())


def test_the_reader_finds_ids_and_flags(served):
    reader = Reader(served.campaign)
    reader.read("Välj bland: hand-axe, versatile eller normal, med --replace för t0123456789", "sv", "")
    assert list(reader.found) == ["hand-axe", "versatile", "--replace", "t0123456789"]


def test_choices_and_hints_are_ids_only_for_those_who_type():
    with pytest.raises(InputError) as raised:
        find({"soft": Row(id="soft", name="Mjukt")}, "qq", "Material")
    hinted = Message.load(with_hint(msg("Light a fire."), "scene --fire").dump())
    assert [say(raised.value.message)[-18:], say(hinted)] == [
        "Choose from: soft.",
        "Light a fire. (scene --fire)",
    ]
    with for_pages():
        assert [say(raised.value.message)[-19:], say(hinted)] == ["Choose from: Mjukt.", "Light a fire."]


def test_the_page_and_the_api_word_one_refusal_differently(served):
    values = {"actor": served.me, "kind": "qq"}
    page = served.client.post("/table/do/test", data=values, headers=served.headers(None)).json()["problem"]
    program = served.post(None, "/api/commands/vern/test", **values).json()["error"]
    assert ("Makt" in page, "might" in page, "might" in program) == (True, False, True)
