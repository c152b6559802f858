"""The order of the stages, from a corpus to a published build."""

import os

from semshift.corpus.collection import Collection, Corpus
from semshift.corpus.formats.choice import VECTORS
from semshift.corpus.time.periods import read_periods
from semshift.pipeline.executors.run import Run, start_run
from semshift.pipeline.manifests import new_manifest, prepared_manifest
from semshift.pipeline.phases import measure, prepare
from semshift.pipeline.stages.clusters import make_clusters
from semshift.pipeline.stages.features import make_features
from semshift.pipeline.stages.identities import make_identities
from semshift.pipeline.stages.imported import import_vectors
from semshift.pipeline.stages.lexicon import make_lexicon
from semshift.pipeline.stages.map import make_map
from semshift.pipeline.stages.ranking import make_ranking
from semshift.pipeline.stages.usages import add_usages
from semshift.progress import Reporter
from semshift.rankings import METHODS, RankingMethod
from semshift.settings import Settings
from semshift.store.build import Build, last_build
from semshift.store.folder import StudyFolder
from semshift.store.manifest import Manifest
from semshift.store.records import Change, Lexicon, Stream, Vectors


def _from_texts(run: Run, collection: Collection) -> Manifest:
    prepared = prepare(run, collection)
    lexicon = make_lexicon(run, prepared.corpus, prepared.reading.speller)
    identities = make_identities(run, prepared.reading.catalogue)
    measured = measure(run, prepared.corpus, prepared.positions, lexicon)
    manifest = prepared_manifest(run.settings, collection, prepared)
    return manifest.with_parts(
        identities, lexicon, *measured.counts, measured.vectors, measured.contexts, measured.change
    )


def _from_vectors(run: Run, collection: Collection) -> Manifest:
    imported = import_vectors(run, collection)
    language = run.settings.language or "und"
    manifest = new_manifest(
        run.settings, collection, imported.periods, language=language, tokenizer="whitespace"
    )
    return manifest.changed(notices=[*collection.notices(), imported.notice]).with_parts(*imported.parts)


def _ranking_methods(build: Build) -> list[RankingMethod]:
    """Those of the preset whose basis the build has, the leading one first."""
    wanted = [METHODS[name] for name in build.settings.rules.ranking_methods]
    return [method(build.part(method.basis)) for method in wanted if build.has(method.basis)]


def _rank(run: Run, build: Build, methods: list[RankingMethod]) -> dict[str, str]:
    stream = build.part(Stream)
    lexicon = build.part(Lexicon)
    manifest = build.manifest
    return {
        method.name: make_ranking(run, method, stream, lexicon, manifest.labels, manifest.language).name
        for method in methods
    }


def _add_overview(run: Run, manifest: Manifest) -> Manifest:
    build = Build(run.folder, manifest)
    methods = _ranking_methods(build)
    change = build.part(Change) if build.has(Change) else None
    with run.reporter.step("Ranking, clusters and map"):
        rankings = run.meanwhile(_rank, build, methods)
        features = make_features(run, build.part(Vectors), change)
        clusters = run.meanwhile(make_clusters, features, methods[0])
        word_map = make_map(run, features)
        return manifest.changed(rankings=rankings.result()).with_parts(features, word_map, *clusters.result())


def run_build(corpus: Corpus, out: str | os.PathLike[str], settings: Settings, reporter: Reporter) -> None:
    if settings.periods:
        read_periods(settings.periods)  # a typing error should not wait for the corpus to be read
    folder = StudyFolder(out)
    collection = Collection(corpus, settings)
    with start_run(folder, settings, reporter) as run:
        measure_corpus = _from_vectors if collection.sources_in(VECTORS) else _from_texts
        manifest = measure_corpus(run, collection)
        manifest = _add_overview(run, manifest)
        manifest = add_usages(run, manifest)
        # The last build's parts stay, for whoever has it open.
        last = last_build(folder)
        folder.publish(manifest, keep=last.stored_parts() if last else ())
