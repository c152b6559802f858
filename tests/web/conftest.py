import pytest

from tests.web.drawing import live_study


@pytest.fixture(scope="module")
def live(study, tmp_path_factory):
    return live_study(study.path, tmp_path_factory.mktemp("notes") / "notes.sqlite")
