"""Stage: the t-SNE map of all words."""

from semshift.methods.clustering.layout import tsne
from semshift.pipeline.executors.run import Run
from semshift.store.records import Features, Map


def make_map(run: Run, features: Features) -> Map:
    seed = run.settings.seed
    threads = run.here.width()

    def compute() -> Map:
        return Map(tsne(features.points, seed=seed, threads=threads))

    return run.folder.stage(Map, [features.name, seed], compute)
