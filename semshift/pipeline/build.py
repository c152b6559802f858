"""The order of the stages, from a corpus to a published study."""

import os
import threading
from importlib import import_module
from typing import Any

from semshift.corpus.collection import Collection, Corpus
from semshift.corpus.formats.choice import VECTORS
from semshift.corpus.time.periods import read_periods
from semshift.pipeline import grouping
from semshift.pipeline.imported import import_vectors
from semshift.pipeline.manifests import describe, prepared_manifest, with_parts
from semshift.pipeline.phases import measure, prepare
from semshift.pipeline.ranking import make_ranking
from semshift.pipeline.run import Run, start_run
from semshift.pipeline.usages import add_usages
from semshift.pipeline.vectors import make_lexicon
from semshift.progress import Reporter
from semshift.settings import Settings, make_settings
from semshift.store.folder import StudyFolder
from semshift.store.manifest import Manifest
from semshift.store.published import Published
from semshift.store.records import Change, Lexicon, Stream, Vectors
from semshift.study.study import Study, open_study

_UNLESS_DONE_WITHIN = 0.3


def _from_texts(run: Run, collection: Collection) -> Manifest:
    prepared = prepare(run, collection)
    lexicon = make_lexicon(run, prepared.timeline, prepared.reading.speller)
    # The map's library takes seconds to import: do that while compiled code has the cores.
    importing = threading.Timer(_UNLESS_DONE_WITHIN, import_module, ["openTSNE"])
    importing.start()
    try:
        counts, *others = measure(run, prepared.timeline, prepared.word_index, lexicon)
    finally:
        importing.cancel()
        importing.join()
    return with_parts(prepared_manifest(run, collection, prepared), lexicon, *counts, *others)


def _from_vectors(run: Run, collection: Collection) -> Manifest:
    periods, parts, notices = import_vectors(run, collection)
    return with_parts(
        describe(
            run,
            collection,
            periods,
            run.settings.language or "und",
            "whitespace",
            notices=collection.notices() + notices,
        ),
        *parts,
    )


def _add_overview(run: Run, manifest: Manifest) -> Manifest:
    built = Published(run.folder, manifest)
    vectors, change = built.part(Vectors), built.part(Change) if built.has(Change) else None
    labels = [period.label for period in manifest.periods]
    with run.reporter.step("Ranking, clusters and map"):
        ranking = run.meanwhile(
            make_ranking,
            built.part(Stream),
            built.part(Lexicon),
            change or vectors,
            labels,
            manifest.language,
        )
        features = grouping.make_features(run, vectors, change)
        clusters = run.meanwhile(grouping.make_clusters, features, change or vectors, len(labels))
        return with_parts(
            manifest, features, grouping.make_map(run, features), ranking.result(), *clusters.result()
        )


def build_study(corpus: Corpus, out: str | os.PathLike[str], settings: Settings, reporter: Reporter) -> Study:
    if settings.periods:
        read_periods(settings.periods)  # a typing error should not wait for the corpus to be read
    folder, collection = StudyFolder(out), Collection(corpus, settings)
    with start_run(folder, settings, reporter) as run:
        manifest = (_from_vectors if collection.of(VECTORS) else _from_texts)(run, collection)
        folder.publish(add_usages(run, _add_overview(run, manifest)))
    return open_study(out)


def build(corpus: Corpus, out: str | os.PathLike[str], *, quiet: bool = False, **settings: Any) -> Study:
    """Build a study in the folder `out` from a path, a list of paths or a DataFrame.

    The keywords are the settings of `semshift build`; `config` names a TOML file of them.
    """
    return build_study(corpus, out, make_settings(**settings), Reporter(quiet=quiet))
