import pytest

from slagbord.web import server
from slagbord.web.guard import MAX_BODY_BYTES

ODDS = "/roll/dice/free/odds"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:8420"}, 200),
        ({"Origin": "http://127.0.0.1:8420"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:8421"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_the_own_address_and_page_are_served(client, headers, status):
    response = client.post(ODDS, data={"expression": "1d6"}, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_body_must_state_a_size_within_the_limit(client):
    assert client.post(ODDS, content=b"x" * MAX_BODY_BYTES).status_code == 200
    assert client.post(ODDS, content=b"x" * (MAX_BODY_BYTES + 1)).status_code == 413
    assert client.post(ODDS, content=iter([b"x"])).status_code == 411


def test_the_server_listens_on_loopback_and_a_port_in_use_is_explained(cli):
    with server.listen(0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        assert f"Port {port} is in use" in cli.refusal("serve --no-browser --port", port)
