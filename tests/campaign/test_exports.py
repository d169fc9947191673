import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from slagbord.campaign.commands.patches import patch
from slagbord.campaign.exchange import exports, long_json
from slagbord.campaign.seats.log import story_of
from slagbord.campaigns import Coins, Note, create_campaign, open_campaign, restore_campaign
from slagbord.errors import SlagbordError, StorageError
from tests.campaign.toy import Peck, duck, state


@pytest.fixture
def export(campaign):
    campaign.do(Peck(actor="Bo", target="Åsa"))
    campaign.undo()
    campaign.do(Peck(actor="Bo", target="Åsa"), ask=True)
    return campaign.export()


def restored(tmp_path, text):
    (tmp_path / "export.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    return restore_campaign(tmp_path / "export.json", tmp_path / "restored")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_restored_campaign_plays_on_however_the_json_is_saved(campaign, export, tmp_path, encoding):
    pointed = json.loads(json.dumps(export), parse_int=float)
    text = json.dumps(pointed, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    with restored(tmp_path, text.encode(encoding)) as copy:
        for each in (campaign, copy):
            each.redo()
            each.answer(1, choice="again", dice=[3])
        assert state(copy) == state(campaign)


def test_seats_are_never_exported(campaign):
    campaign.database.connection.execute("INSERT INTO seats VALUES ('sesame', NULL, '{}')")
    assert "sesame" not in json.dumps(campaign.export())


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"type": None}, "not an exported campaign"),
        ({"format": 99}, "format 99.*Update"),
        ({"format": "99", "more": 1}, "format 99.*Update"),
        ({"format": 0}, "format"),
        ({"game": "chess"}, "chess"),
        ({"journal": None}, "journal.*needed"),
        ({"documents.settings": None}, "settings are missing"),
        ({"documents.lake": {}}, "lake"),
        ({"documents.BO.feathers": "many"}, "feathers.*whole number"),
        ({"documents.BO.id": "other"}, "id never changes"),
        ({"documents.BO.feathers": 99}, "changed since it was exported"),
        ({"journal.2": None}, "journal.2.*missing"),
        ({"journal.3.target": 9}, "journal.3.*no action"),
        ({"journal.3.kind": "redo"}, "journal.3.*no action"),
        ({"journal.2.report.title": 5}, "journal.2.*title"),
        ({"journal.1.changes.BO.now.1.beak": -1}, "journal.1.*beak"),
        ({"journal.2.changes.BO.fields": 1}, "journal.2.*fields"),
        ({"journal.2.kind": "\ud800"}, "UTF-8"),
        ({"journal.2.target": 1}, "journal.2.*no action"),
        ({"open_rolls.1.command": "fly"}, "open_rolls.1.*fly"),
        ({"open_rolls.1.number": 2**70}, "open_rolls.1.*number"),
        ({"open_rolls.1.input.force": 99}, "open_rolls.1.*Force"),
    ],
)
def test_an_edited_export_is_refused_by_cause(campaign, export, tmp_path, changes, said):
    bo = f"character/{duck(campaign, 'Bo').id}"
    edited = patch(export, {path.replace("BO", bo): value for path, value in changes.items()})
    with pytest.raises(SlagbordError, match=f"export.json.*{said}"):
        restored(tmp_path, json.dumps(edited))
    assert not (tmp_path / "restored").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"type": "slag', "not whole JSON"),
        ("[" * 10**5, "not whole JSON"),
        ("[]", "not an export"),
        (b"\xff\xfe{", "UTF-8"),
    ],
    ids=["cut", "deep", "list", "utf-16"],
)
def test_a_damaged_export_is_refused(tmp_path, text, said):
    with pytest.raises(SlagbordError, match=said):
        restored(tmp_path, text)
    assert not (tmp_path / "restored").exists()


def test_an_edit_is_accepted_once_the_checksum_is_deleted(export, tmp_path):
    edited = patch(export, {"checksum": None, "documents.settings.name": "The lake"})
    with restored(tmp_path, json.dumps(edited)) as copy:
        assert state(copy)["name"] == "The lake"


def test_nothing_is_overwritten(campaign, path, tmp_path):
    campaign.export(tmp_path / "export.json")
    before = path.read_bytes()
    for write in (
        campaign.backup,
        campaign.export,
        lambda path: create_campaign(path, "toy"),
        lambda path: restore_campaign(tmp_path / "export.json", path),
    ):
        with pytest.raises(StorageError, match="already exists"):
            write(path)
    assert path.read_bytes() == before


def test_backups_are_numbered(campaign):
    first = campaign.backup()
    campaign.do(Note(text="Later"))
    second = campaign.backup()
    assert (first.name, second.name) == ("open.backup-1.slagbord", "open.backup-2.slagbord")
    with open_campaign(first) as earlier, open_campaign(second) as later:
        assert (len(earlier.log()), later.export()) == (1, campaign.export())


def test_the_checksum_can_be_deleted_as_a_line(campaign, tmp_path):
    campaign.export(tmp_path / "whole.json")
    lines = (tmp_path / "whole.json").read_text("utf-8").replace("Åsa", "Ylva").splitlines()
    with restored(tmp_path, "\n".join(line for line in lines if "checksum" not in line)) as copy:
        assert duck(copy, "Ylva").feathers == 30


def test_play_goes_on_during_an_export_and_a_story_and_is_in_neither(campaign, export, tmp_path):
    pieces, (_, story, _) = exports.exported(campaign.database), story_of(campaign, False)
    begun, first = [next(pieces) for _ in range(3)], next(story)
    with ThreadPoolExecutor() as other:
        other.submit(campaign.do, Coins(actor="Bo", amount=1)).result(20)
    assert json.loads("".join([*begun, *pieces])) == export
    assert [entry.number for entry in (first, *story)] == [1, 2, 3]


@pytest.mark.parametrize("chunk", [1, 2, 3, 7, 64])
def test_long_json_reads_as_the_standard_library_does(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(long_json, "_CHUNK", chunk)
    rows = [1.5e300, -12, 2**70, 'å"],\ud800', None, [], {"rows": [True]}]
    text = json.dumps({"a": 10.25, "rows": rows, "none": [], "z": 123456}, indent=1)
    (path := tmp_path / "long").write_text(text)
    read = long_json.read_object(path, ("rows", "none"))
    assert read | {"rows": list(read["rows"]), "none": list(read["none"])} == json.loads(text)
    for broken in (*(text[:end] for end in range(len(text))), text + "x", text.replace("-12,", "-12")):
        path.write_text(broken)
        with pytest.raises(ValueError, match="line"):
            long_json.read_object(path, ("rows", "none"))
