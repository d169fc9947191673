"""The game master's pages beside the table: the seats and the file."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from slagbord.campaign.exchange.exports import exported
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.storage import copies
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.messages import msg
from slagbord.web import network
from slagbord.web.access import GameMaster
from slagbord.web.downloads import streamed
from slagbord.web.forms import Form, text_in
from slagbord.web.table.admission import arrivals, qr_code
from slagbord.web.table.rendering import card_in, page, view_of
from slagbord.web.table.replies import done, go, refusing

router = APIRouter(prefix="/table")


@router.get("/invite")
def seats(request: Request, visitor: GameMaster) -> Response:
    server_state, view = visitor.server_state, view_of(visitor)
    links = server_state.links() if server_state.inviting else {}
    seated = [
        (card, links[card.id][0], qr_code(links[card.id][0])) for card in view.characters if card.id in links
    ]
    names = network.networks()
    networks = [(address, names.get(address, "")) for address in server_state.addresses]
    screen = server_state.screen_link() if server_state.inviting else None
    shown = {"inviting": bool(networks), "networks": networks, "seats": seated}
    shown |= {"arrivals": arrivals(visitor, with_code=True)}
    return page(request, view, "invite", msg("Players"), screen=screen and (screen, qr_code(screen)), **shown)


@router.post("/invite")
@refusing
def invite(visitor: GameMaster) -> Response:
    visitor.server_state.invite()
    return go("/table/invite")


@router.post("/invite/network")
@refusing
def choose_network(visitor: GameMaster, form: Form) -> Response:
    visitor.server_state.choose_address(text_in(form, "address"))
    return go("/table/invite")


@router.post("/invite/stop")
@refusing
def stop_inviting(visitor: GameMaster) -> Response:
    visitor.server_state.stop_inviting()
    return done()


@router.post("/invite/revoke")
@refusing
def revoke(visitor: GameMaster, form: Form) -> Response:
    card = card_in(view_of(visitor), text_in(form, "character"))
    visitor.server_state.revoke(card.id)
    return done(msg("The old link of {name} no longer works.", name=card.name))


@router.post("/invite/revoke-screen")
@refusing
def revoke_screen(visitor: GameMaster) -> Response:
    visitor.server_state.revoke(ANY_PLAYER)
    return done(msg("The old link of {name} no longer works.", name=msg("Shared screen")))


@router.get("/campaign")
def campaign_file(request: Request, visitor: GameMaster) -> Response:
    campaign, view = visitor.campaign, view_of(visitor)
    path, keeper = campaign.path.resolve(), visitor.server_state.keeper
    warnings = [*campaign.show().warnings, *filter(None, [keeper and keeper.trouble])]
    kind = copies.kind_of(path)
    if kind == "restored" and not snapshot_of(campaign).seats:
        warnings.append(msg("This restored copy has no links. Invite the players again, on the tab Players."))
    folder = path.parent / copies.BACKUP_FOLDER
    return page(
        request, view, "campaign", msg("Campaign"), path=path, warnings=warnings, kind=kind, backups=folder
    )


@router.post("/backup")
@refusing
def backup(visitor: GameMaster) -> Response:
    return done(msg("The backup is {path}.", path=str(visitor.campaign.backup())))


@router.get("/export")
def export(visitor: GameMaster) -> Response:
    campaign = visitor.campaign
    return streamed(exported(campaign.database), "application/json", f"{campaign.path.stem}.json")
