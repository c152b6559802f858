"""One build's corpus, ready to be searched."""

from semshift.index.documents import DocumentIndex
from semshift.index.fields import Fields
from semshift.index.occurrences import Occurrences
from semshift.index.quoting import Quoter
from semshift.index.spans import Locator
from semshift.index.vocabulary import Vocabulary
from semshift.index.when import Calendar
from semshift.index.words import Words
from semshift.store.build import Build


class Index:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.calendar = Calendar(build.manifest.periods)
        self.words = Words(build)
        self.documents = DocumentIndex(build)
        self.fields = Fields(self.documents.part)
        self.occurrences = Occurrences(build, self.words, self.documents)
        self.vocabulary = Vocabulary(build, self.words, self.occurrences)
        self.locator = Locator(build, self.documents, self.occurrences)
        self.quoter = Quoter(self.documents, self.locator)
