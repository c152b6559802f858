"""What a build would read, and whether it is enough, without the long stages."""

from semshift.corpus.collection import Collection, Corpus
from semshift.errors import SemshiftError
from semshift.index.index import Index
from semshift.pipeline.executors.run import scratch_run
from semshift.pipeline.manifests import prepared_manifest
from semshift.pipeline.phases import prepare
from semshift.pipeline.stages.lexicon import make_lexicon
from semshift.progress import Reporter
from semshift.reports.corpus import CorpusReport, corpus_report
from semshift.settings import Settings
from semshift.store.build import Build


def inspect_corpus(corpus: Corpus, settings: Settings, reporter: Reporter) -> CorpusReport:
    collection = Collection(corpus, settings)
    with scratch_run(settings, reporter) as run:
        prepared = prepare(run, collection)
        manifest = prepared_manifest(run.settings, collection, prepared)
        try:
            manifest = manifest.with_parts(make_lexicon(run, prepared.corpus, prepared.reading.speller))
        except SemshiftError as error:
            manifest.notices.append(str(error))
        return corpus_report(Index(Build(run.folder, manifest)))
