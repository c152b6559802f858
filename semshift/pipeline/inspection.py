"""What a build would read, and whether it is enough, without the long stages."""

from semshift.corpus.collection import Collection, Corpus
from semshift.errors import SemshiftError
from semshift.pipeline.manifests import prepared_manifest, with_parts
from semshift.pipeline.phases import prepare
from semshift.pipeline.run import scratch_run
from semshift.pipeline.vectors import make_lexicon
from semshift.progress import Reporter
from semshift.settings import Settings
from semshift.store.published import Published
from semshift.study.report import CorpusReport, corpus_report


def inspect_corpus(corpus: Corpus, settings: Settings, reporter: Reporter) -> CorpusReport:
    collection = Collection(corpus, settings)
    with scratch_run(settings, reporter) as run:
        prepared = prepare(run, collection)
        manifest = prepared_manifest(run, collection, prepared)
        try:
            manifest = with_parts(manifest, make_lexicon(run, prepared.timeline, prepared.reading.speller))
        except SemshiftError as error:
            manifest.notices.append(str(error))
        return corpus_report(Published(run.folder, manifest))
