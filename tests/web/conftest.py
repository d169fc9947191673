import pytest
from fastapi.testclient import TestClient

from slagbord.web.app import create_app


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(), base_url="http://127.0.0.1:8420") as client:
        yield client
