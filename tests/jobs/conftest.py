import pytest


@pytest.fixture(autouse=True)
def fresh_queue(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMSHIFT_DATA", str(tmp_path / "home"))
