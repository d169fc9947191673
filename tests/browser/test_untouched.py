"""Every action, sent untouched in a new campaign, asks for what it lacks or does what it says."""

import pytest

from slagbord.campaigns import AddCharacters
from slagbord.core.state.world import CHARACTER

GEAR = {"omen": {"weapons": "Svärd +3"}, "vern": {"weapons": "Langsverd"}}
# A page waits a moment after each tap, for the second half of a double tap.
NO_WAITING = (
    "const later = setTimeout; window.setTimeout = (f, ms, ...x) => later(f, ms == 400 ? 0 : ms, ...x)"
)


def state(campaign):
    return campaign.show().to_json() | {"open_rolls": []}


def send(page, button):
    """Give the reply, or None if the browser itself asks for a field."""
    if not button.evaluate("(button) => button.form.reportValidity()"):
        return None
    replies = []

    def keep(route):
        response = route.fetch()
        replies.append(response.json())
        route.fulfill(response=response)

    def is_sent(request):
        return request.method == "POST" and not request.url.endswith("/odds")

    # The reply is read on its way, since a page that it sends elsewhere forgets it.
    page.route("**/table/do/*", keep, times=1)
    with page.expect_response(lambda got: is_sent(got.request)):
        button.click()
    page.locator("body:not(.settling)").wait_for()
    return replies[0]


def check_entry(campaign, entry, before):
    """A line that tells of a change has one behind it, and each changed sheet has its line."""
    told = [line for line in entry.report.lines if line.kind == "change"]
    assert bool(entry.changes) == (state(campaign) != before)
    # An untouched scene is told as it stands.
    assert bool(told) == bool(entry.changes) or entry.command == "scene"
    sheets = {key.removeprefix(CHARACTER) for key in entry.changes if key.startswith(CHARACTER)}
    assert sheets <= {each for line in told for each in line.subjects}
    if len(sheets) == len(entry.changes):
        assert all(sheets.intersection(line.subjects) for line in told)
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
    address = "/table/sheet" if seat == "player" else f"/table?character={table.id_of('Åsa')}"
    page.goto(address)
    # A character's menu has what one character does, and the game master's own has the rest.
    menus = page.get_by_role("button", name="All actions")
    offered = {}
    for menu in range(menus.count()):
        menus.nth(menu).click()
        page.locator("#dialog .tile").first.wait_for()
        offered |= dict.fromkeys(
            page.eval_on_selector_all("#dialog .tile", "(all) => all.map((each) => each.dataset.open)"), menu
        )
        page.keyboard.press("Escape")
    assert len(offered) > 10
    asked = played = 0
    for action, menu in offered.items():
        before, last = state(campaign), campaign.log(1)[0].number
        menus.nth(menu).click()
        page.locator(f'#dialog [data-open="{action}"]').click()
        page.locator("#dialog .sheet-foot .primary").wait_for()
        page.locator("body:not(.settling)").wait_for()
        reply = send(page, page.locator("#dialog .sheet-foot .primary"))
        if reply is None or "problem" in reply or "data-missing" in reply.get("dialog", ""):
            assert (state(campaign), campaign.log(1)[0].number) == (before, last), action
            asked += 1
        # Take the first of whatever is offered, as a hurried user would.
        while reply and "data-missing" in reply.get("dialog", "") and page.locator("#dialog .option").count():
            reply = send(page, page.locator("#dialog .option").first)
        while rolls := campaign.open_rolls():
            assert state(campaign) == before, action
            campaign.answer(rolls[0].number, seed=1)
        if (entry := campaign.log(1)[0]).number != last:
            check_entry(campaign, entry, before)
            played += 1
            campaign.undo()
        assert state(campaign) == before, action
        assert campaign.log(None)[0] == first
        page.goto(address)
    assert min(asked, played) >= 3
