"""Stage: what each document is known by in every build."""

from semshift.pipeline.executors.run import Run
from semshift.store.hashing import digest
from semshift.store.identity import document_identities
from semshift.store.records import Batch, Catalogue, Identities


def make_identities(run: Run, catalogue: Catalogue) -> Identities:
    names = catalogue.batch_names.tolist()

    def compute() -> Identities:
        batches = run.here.map(lambda name: run.folder.read(Batch, name).texts, names)
        return Identities(document_identities(batches, catalogue.table["date"]))

    return run.folder.stage(Identities, [names, digest(catalogue.table.select(["date"]))], compute)
