"""Stage: usage analysis ahead of time, for the listed words and the top of the ranking."""

from functools import partial

import numpy as np

from semshift.errors import EncoderError
from semshift.index.index import Index
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.vector_shards import encode_usages, pack_vectors
from semshift.rankings.order import best_first
from semshift.store.build import Build, last_build
from semshift.store.manifest import Manifest
from semshift.store.records import Centre, Ranking, Usages
from semshift.usages.analysis import Sample, analyse_usages
from semshift.usages.analyst import analysis_inputs
from semshift.usages.centring import centred, find_centre
from semshift.usages.embedding import Embedder, ModelEmbedder, embedder_for
from semshift.usages.sampling import Sampler

DEFAULT_USAGES = 28_000
"""About ten minutes of the default English model on two cores."""
MOST_BY_DEFAULT = 200


def _choose_words(index: Index, sampler: Sampler) -> list[int]:
    """The numbers of the words whose usages can be compared, as far as the settings reach."""
    build = index.build
    top = build.settings.usages

    def sample_size(number: int) -> int:
        sizes = sampler.sizes(number)
        return sum(sizes.values()) if len(sizes) > 1 else 0

    listed = [index.words.lookup(word) for word in build.settings.words]
    chosen = {number: sample_size(number) for number in listed if number is not None}
    leading = next(iter(build.manifest.rankings.values()))
    rows = best_first(build.read(Ranking, leading).table.to_pandas()).index
    ranked = index.vocabulary.lexicon.numbers[rows].tolist()
    for number in ranked[: MOST_BY_DEFAULT if top is None else top]:
        if top is None and sum(chosen.values()) + sample_size(number) > DEFAULT_USAGES:
            break
        chosen[number] = sample_size(number)
    return [number for number, size in chosen.items() if size]


def _embedder(run: Run, index: Index) -> Embedder:
    kind = embedder_for(index.build.manifest.encoder)
    return kind(index, device=run.settings.device, workers=run.settings.workers)


def _with_encoder(run: Run, manifest: Manifest) -> Manifest:
    """A study keeps to the revision that it was first built with, so that its vectors stay of use."""
    manifest = manifest.changed(**embedder_for(manifest.encoder).adopt(manifest.encoder))
    last = last_build(run.folder)
    if last and last.manifest.encoder == manifest.encoder:
        return manifest.changed(encoder_revision=last.manifest.encoder_revision)
    return manifest


def _with_vectors(run: Run, index: Index, sampler: Sampler, numbers: list[int]) -> Manifest:
    manifest = index.build.manifest
    embedder = _embedder(run, index)
    if numbers:
        with run.reporter.step("Loading the encoder"):
            manifest = manifest.changed(encoder_revision=embedder.encoder.revision)
    if not isinstance(embedder, ModelEmbedder):  # only a model's vectors are worth keeping
        return manifest
    if numbers:
        samples = [
            sampler.positions(number, period) for number in numbers for period in sampler.sizes(number)
        ]
        encode_usages(run, index, embedder, np.concatenate([sampler.centre_positions, *samples]))
    return manifest.with_parts(*pack_vectors(run, index, embedder))


def _with_analyses(run: Run, manifest: Manifest, sampler: Sampler, numbers: list[int]) -> Manifest:
    index = Index(Build(run.folder, manifest))  # afresh, to read the new vectors
    embedder = _embedder(run, index)
    inputs = [analysis_inputs(index, embedder), manifest.encoder_revision]
    centre = run.folder.stage(Centre, inputs, lambda: find_centre(embedder.vectors(sampler.centre_positions)))

    def analyse(number: int) -> Usages:
        samples = {}
        for period in sampler.sizes(number):
            positions = sampler.positions(number, period)
            samples[period] = Sample(positions, centred(embedder.vectors(positions), centre))
        return analyse_usages(samples, len(manifest.periods), run.settings.seed)

    def stage(number: int) -> str:
        return run.folder.stage(Usages, [inputs, number], partial(analyse, number)).name

    names = list(run.each("Transport and layouts", stage, numbers))
    words = index.words.spell(np.array(numbers))
    return manifest.changed(usages=dict(zip(words, names, strict=True))).with_parts(centre)


def add_usages(run: Run, manifest: Manifest) -> Manifest:
    """Without its model a study is still whole, and says what to do."""
    manifest = _with_encoder(run, manifest)
    index = Index(Build(run.folder, manifest))
    if not index.build.has_texts:
        return manifest
    sampler = Sampler(index)
    numbers = _choose_words(index, sampler)
    try:
        manifest = _with_vectors(run, index, sampler, numbers)
    except EncoderError as error:
        # The vectors that there are stay, for when the model is back.
        return _with_vectors(run, index, sampler, []).changed(encoder_fault=str(error))
    if not numbers:
        return manifest
    return _with_analyses(run, manifest, sampler, numbers)
