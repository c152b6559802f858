import shutil
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

import semshift
from benchmarks.browser import chromium, serving
from semshift.cli.main import main
from tests.corpora import FUNCTION_WORDS, HOSTILE, PLANTED, TOPICS, make_corpus
from tests.journeys.browsing import watched

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("the shared corpora are not here")


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEMSHIFT_DATA", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def corpus():
    return make_corpus()


@pytest.fixture(scope="session")
def study(corpus, tmp_path_factory):
    """With the usages of "mouse" analysed, and one document of markup."""
    hostile = {"id": "<i>hostile</i>", "date": "1975", "text": HOSTILE, "genre": "<a href='x'>y</a>"}
    undated = {"id": "undated", "date": "", "text": "The mouse ran.", "genre": "news"}
    return semshift.build(
        pd.concat([corpus, pd.DataFrame([hostile, undated])]),
        tmp_path_factory.mktemp("study"),
        quiet=True,
        periods="10y",
        usages=0,
        words=["mouse"],
        sample=40,
        encoder="context",
    )


@pytest.fixture
def build(tmp_path):
    """Build in a new folder, without usages unless they are asked for."""
    numbers = count()

    def run(corpus, **given):
        out = given.pop("out", None) or tmp_path / f"study{next(numbers)}"
        return semshift.build(corpus, out, quiet=True, **{"usages": 0} | given)

    return run


@pytest.fixture
def rough(build, corpus):
    """A study of its own whose usages nobody has asked for yet."""
    return build(corpus, periods="10y", encoder="context")


@pytest.fixture
def copy(study, tmp_path):
    """The folder of a copy of the study, to be altered."""
    return shutil.copytree(study.path, tmp_path / "copy")


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The folder of a model with random weights, which needs no download."""
    import torch
    import transformers

    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        *FUNCTION_WORDS,
        *PLANTED,
        *" ".join(TOPICS.values()).split(),
    ]
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=1,
    )
    folder = tmp_path_factory.mktemp("model")
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    return folder


@pytest.fixture
def cli(capsys):
    """Run a command; return its exit status, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def served(study, tmp_path_factory):
    """A copy of the study, with a notebook and a cache of its own."""
    return semshift.open_study(shutil.copytree(study.path, tmp_path_factory.mktemp("served") / "study"))


@pytest.fixture(scope="module")
def address(served):
    with serving("serve", served.path) as server:
        yield server.address


@pytest.fixture
def page(browser, address):
    with watched(browser, address) as page:
        yield page
