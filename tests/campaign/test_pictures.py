import json
import zlib
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from slagbord.campaign.adventure.pictures import Picture, saved_anew
from slagbord.campaign.seats.pictures import keep_picture, picture_for
from slagbord.campaign.storage import pictures
from slagbord.campaigns import create_campaign, open_campaign, restore_campaign
from slagbord.errors import InputError, LimitError
from tests.pictures import picture_file


@pytest.fixture
def album(tmp_path):
    with create_campaign(tmp_path / "album.slagbord", "vern") as campaign:
        yield campaign


def opened(picture):
    return Image.open(BytesIO(picture.content))


def test_a_phones_photo_is_turned_upright_scaled_down_and_stripped():
    photo, exif = Image.new("RGB", (4032, 3024), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 2016, 3024))
    exif.update({0x0112: 6, 0x010F: "Telefonfabriken"})
    photo.save(file := BytesIO(), "JPEG", exif=exif, comment="at home", icc_profile=b"profile")
    picture = saved_anew(file.getvalue() + b"<script>")
    image = opened(picture)
    assert (image.format, image.size) == ("WEBP", (1536, 2048))
    assert image.getpixel((700, 100))[0] > 240 and image.getpixel((700, 2000))[2] > 240
    assert not any(each in picture.content for each in (b"Telefon", b"at home", b"profile", b"<script>"))


def test_what_is_clear_stays_clear_and_deep_grey_stays_grey():
    assert opened(saved_anew(picture_file((0, 0, 0, 0), mode="RGBA"))).getpixel((0, 0))[3] == 0
    assert opened(saved_anew(picture_file(0x8000, mode="I;16"))).getpixel((0, 0))[0] in range(126, 131)


@pytest.mark.parametrize(
    "content",
    [b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", picture_file()[:50], picture_file(kind="TIFF")],
)
def test_what_is_no_picture_is_refused(content):
    with pytest.raises(InputError, match="cannot be read as a picture"):
        saved_anew(content)


@pytest.mark.parametrize("side", [8_001, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    file = picture_file()
    header = b"IHDR" + side.to_bytes(4) * 2 + file[24:29]
    with pytest.raises(LimitError, match="64 megapixels"):
        saved_anew(file[:12] + header + zlib.crc32(header).to_bytes(4) + file[33:])


def test_too_many_bytes_are_refused():
    assert saved_anew(picture_file().ljust(20_000_000, b"\0"))
    with pytest.raises(LimitError, match="20 MB"):
        saved_anew(picture_file().ljust(20_000_001, b"\0"))


def test_a_picture_is_stored_once_until_the_campaign_is_full(album, monkeypatch):
    first = keep_picture(album, saved_anew(picture_file()))
    monkeypatch.setattr(pictures, "MAX_STORED_MEGABYTES", 0)
    assert keep_picture(album, saved_anew(picture_file())) == first
    with pytest.raises(LimitError, match="MB of pictures"):
        keep_picture(album, saved_anew(picture_file("blue")))
    assert pictures.ids(album.database.connection) == [first]


def test_pictures_are_in_backups_and_exports(album, tmp_path):
    keep_picture(album, picture := saved_anew(picture_file()))
    album.export(tmp_path / "export.json")
    for copy in (
        open_campaign(album.backup()),
        restore_campaign(tmp_path / "export.json", tmp_path / "back"),
    ):
        with copy:
            assert picture_for(copy, picture.id, None) == picture


def row(content):
    return {"id": Picture(content).id, "webp": b64encode(content).decode()}


@pytest.mark.parametrize(
    "spoiled",
    [
        row(b"<script>"),
        row(picture_file()),
        row(picture_file(kind="WEBP", xmp=b"at home")),
        row(picture_file(kind="WEBP")) | {"id": "0" * 32},
        {"id": "0" * 32, "webp": 5},
        "picture",
    ],
)
def test_a_restore_checks_each_picture(album, tmp_path, spoiled):
    export = album.export() | {"pictures": [spoiled], "checksum": None}
    (tmp_path / "export.json").write_text(json.dumps(export))
    with pytest.raises(InputError, match=r"pictures\.1"):
        restore_campaign(tmp_path / "export.json", tmp_path / "back")
    assert not (tmp_path / "back").exists()
