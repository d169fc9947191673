"""Phones that come by the table's code, each with a cookie of its own."""

from io import BytesIO
from urllib.parse import urlparse

from PIL import Image

from slagbord.campaign.seats.joining import phones_that


def code_of(table):
    return urlparse(table.server_state.table_link()).path


def knock(table, name, code=None):
    """Gives the reply. A phone that got a token has it under its name in `table.tokens`."""
    response = table.client.post(code or code_of(table), data={"name": name}, headers=table.headers(name))
    table.tokens |= dict.fromkeys([name], *response.cookies.values()) if response.cookies else {}
    table.client.cookies.clear()
    return response


def send(table, seat, path, form=None):
    return table.client.post(path, data=form, headers=table.headers(seat))


def answer(table, name, way="admit", **form):
    phone = next(each for each in phones_that(table.campaign, "waiting", "building") if each.name == name)
    return send(table, None, f"/table/phones/{way}", {"number": phone.number, **form}).json()


def admitted(table, name, **form):
    knock(table, name)
    assert "done" in answer(table, name, **form)
    return name


def photo(colour):
    Image.new("RGB", (900, 600), colour).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def upload(table, seat, content):
    return table.client.post("/table/pictures/portrait", content=content, headers=table.headers(seat))
