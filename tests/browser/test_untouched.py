"""Every action, sent untouched in a new campaign, asks for what it lacks or does what it says."""

import pytest
from playwright.sync_api import expect

from slagbord.campaigns import AddCharacters
from slagbord.core.state.world import CHARACTER

pytestmark = pytest.mark.browser

GEAR = {"omen": {"weapons": "Svärd +3"}, "vern": {"weapons": "Langsverd"}}
# A page waits a moment after each tap, for the second half of a double tap.
NO_WAITING = (
    "const later = setTimeout; window.setTimeout = (f, ms, ...x) => later(f, ms == 400 ? 0 : ms, ...x)"
)
# A tile is tapped as its menu drew it, which saves drawing the menu again for each action.
TAP = """async (what) => {
  const settled = async () => {
    while (document.body.matches(".settling")) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  await settled();
  if (what.startsWith("<")) document.querySelector("#dialog > *").innerHTML = what;
  const button = document.querySelector(what.startsWith("<") ? "#dialog .tile" : what);
  if (!button) return "absent";
  const usual = window.fetch;
  let reply = null;
  window.fetch = async (url, options) => {
    const response = await usual(url, options);
    if (options?.method !== "POST" || String(url).endsWith("/odds")) return response;
    reply = await response.clone().json();
    // The page stays where it is, also when the reply sends it elsewhere.
    return reply.go ? Response.json({}) : response;
  };
  button.click();
  await settled();
  window.fetch = usual;
  return reply;
}"""
SEND, OPTION = "#dialog .sheet-foot .primary", "#dialog .option"


def state(campaign):
    return campaign.show().to_json() | {"open_rolls": []}


def tap(page, what):
    """Tap a selector or a tile, and give the reply to what was sent, if anything was."""
    reply = page.evaluate(TAP, what)
    assert reply != "absent", what
    return reply


def check_entry(campaign, entry, before):
    """A line that tells of a change has one behind it, and each changed sheet has its line."""
    told = [line for line in entry.report.lines if line.kind == "change"]
    assert bool(entry.changes) == (state(campaign) != before)
    assert bool(told) == bool(entry.changes)
    sheets = {key.removeprefix(CHARACTER) for key in entry.changes if key.startswith(CHARACTER)}
    assert sheets <= {each for line in told for each in line.subjects}
    if len(sheets) == len(entry.changes):
        assert [str(line.text) for line in told if not sheets.intersection(line.subjects)] == []
    for field in ("target", "difficulty"):
        if entry.to_json()["dice"] and entry.command in NEEDS[campaign.game.id][field]:
            assert field in entry.input


NEEDS = {
    "omen": {"target": ("melee", "ranged", "influence"), "difficulty": ("check", "track", "mobility")},
    "vern": {"target": ("attack",), "difficulty": ("test", "courage")},
}


@pytest.mark.parametrize("seat", ["game master", "player"])
@pytest.mark.parametrize("game", GEAR)
def test_an_untouched_action_asks_or_changes_just_what_it_says(new_table, game, seat):
    table = new_table(game, demo=False)
    campaign = table.campaign
    sheets = ({"name": "Åsa", **GEAR[game]}, {"name": "Bo"}, {"name": "Varg", "kind": "npc"})
    first = campaign.do(AddCharacters(sheets=sheets))
    page = table.phone("Åsa") if seat == "player" else table.laptop()
    page.add_init_script(NO_WAITING)
    page.goto("/table/sheet" if seat == "player" else f"/table?character={table.id_of('Åsa')}")
    # A character's menu has what one character does, and the game master's own has the rest.
    offered = {}
    for menu in page.get_by_role("button", name="All actions").all():
        menu.click()
        page.locator("#dialog[open] .tile").first.wait_for()
        tiles = "(all) => all.map((each) => [each.dataset.open, each.outerHTML])"
        offered |= dict(page.eval_on_selector_all("#dialog .tile", tiles))
        page.keyboard.press("Escape")
    assert len(offered) > 10
    asked = played = 0
    before = state(campaign)
    for action, tile in offered.items():
        last = campaign.log(1)[0].number
        assert tap(page, tile) is None, action
        expect(page.locator("#dialog[open] h2")).to_be_visible()
        # A dialog with nothing to send asks who acts, or says that nobody can.
        if not page.locator(SEND).count() and page.locator(OPTION).count():
            tap(page, OPTION)
        reply = tap(page, SEND) if page.locator(SEND).count() else None
        if reply is None or "problem" in reply or "data-missing" in reply.get("dialog", ""):
            assert (state(campaign), campaign.log(1)[0].number) == (before, last), action
            asked += 1
        # Take the first of whatever is offered, as a hurried user would.
        while reply and "data-missing" in reply.get("dialog", "") and page.locator(OPTION).count():
            reply = tap(page, OPTION)
        while rolls := campaign.open_rolls():
            assert state(campaign) == before, action
            campaign.answer(rolls[0].number, seed=1)
        if (entry := campaign.log(1)[0]).number != last:
            check_entry(campaign, entry, before)
            played += 1
            campaign.undo()
        assert state(campaign) == before, action
        assert campaign.log(None)[0] == first
    assert min(asked, played) >= 3
