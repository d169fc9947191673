from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def example():
    return ROOT / "examples/house-rules.toml"


@pytest.fixture
def written(tmp_path):
    def write(text, name="house.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
