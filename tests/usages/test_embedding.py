import shutil
import subprocess
import sys

import pytest

import semshift
from semshift.store.folder import StudyFolder
from semshift.store.home import cache_folder
from semshift.usages import embedding
from tests.conftest import SMALL_MODEL


@pytest.fixture
def unread(build, corpus):
    """With a model from the hub, which has read nothing yet."""
    return build(corpus, periods="10y", sample=40, encoder=SMALL_MODEL)


def test_a_real_model_tells_a_changed_word_and_then_needs_no_network(unread):
    changed = unread.compare_usages("mouse", 1900, 1970)
    stable = unread.compare_usages("mouse", 1900, 1910)
    assert changed.beyond_chance().mean() > 0.4
    assert stable.beyond_chance().mean() < 0.2
    program = (
        "import sys, semshift\n"
        "def refuse(event, details):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo'): import os; os._exit(3)\n"
        "sys.addaudithook(refuse)\n"
        "assert len(semshift.open_study(sys.argv[1]).usage_shift('cell', 1900, 1970)) == 80"
    )
    subprocess.run([sys.executable, "-c", program, unread.path], check=True)


def test_a_study_keeps_to_its_first_revision_when_the_cache_is_gone(unread, monkeypatch):
    asked = []
    load = embedding.load_model
    monkeypatch.setattr(embedding, "load_model", lambda model: asked.append(model) or load(model))
    unread.usage_shift("mouse", 1900, 1970)
    shutil.rmtree(cache_folder(StudyFolder(unread.path).key))
    semshift.open_study(unread.path).usage_shift("mouse", 1900, 1970)
    first, second = asked
    assert first.revision is None
    assert second.revision == load(first).revision is not None
