"""The one way from a corpus to an open study, for Python, the command line and the demo."""

import os
from typing import Any

from semshift.corpus.collection import Corpus
from semshift.pipeline.build import run_build
from semshift.progress import Reporter
from semshift.settings import Settings, make_settings
from semshift.study import Study, open_study


def build_study(corpus: Corpus, out: str | os.PathLike[str], settings: Settings, reporter: Reporter) -> Study:
    run_build(corpus, out, settings, reporter)
    return open_study(out)


def build(corpus: Corpus, out: str | os.PathLike[str], *, quiet: bool = False, **settings: Any) -> Study:
    """Build a study in the folder `out` from a path, a list of paths or a DataFrame.

    The keywords are the settings of `semshift build`; `config` names a TOML file of them.
    """
    return build_study(corpus, out, make_settings(**settings), Reporter(quiet=quiet))
