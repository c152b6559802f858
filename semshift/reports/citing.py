"""What a paper needs to say about a study: its method and its sources."""

from semshift.index.index import Index
from semshift.rankings import RankingMethod
from semshift.settings import Settings

_KIYAMA = (
    "Kiyama, H., Aida, T., Komachi, M., Ogiso, T., Takamura, H. and Mochihashi, D. (2025). Analyzing "
    "Continuous Semantic Shifts with Diachronic Word Similarity Matrices. COLING 2025."
)
_KISHINO = (
    "Kishino, R., Yamagiwa, H., Nagata, R., Yokoi, S. and Shimodaira, H. (2025). Quantifying Lexical "
    "Semantic Shift via Unbalanced Optimal Transport. ACL 2025."
)
_TOKENIZERS = {
    "words": "split into words",
    "sudachi": "segmented with Sudachi",
    "jieba": "segmented with jieba",
    "whitespace": "split at white space",
    "letters": "split into runs of letters",
}
_FEATURES = {
    "profile": "a profile of their published and corrected matrices",
    "triangle": "the upper triangles of their matrices",
    "adjacent": "their matrices' cells for adjacent periods",
    "first": "their matrices' cells for the first period",
}
_CLUSTERINGS = {"ward": "Ward's method", "kmeans": "k-means++"}


def _extent(index: Index) -> str:
    labels = index.calendar.labels
    return f"{len(labels)} periods, from {labels[0]} to {labels[-1]}"


def _imported_vectors(index: Index) -> str:
    return (
        f"We compared word vectors ({index.build.manifest.corpus}) for {len(index.vocabulary.rows):,} words "
        f"in {_extent(index)}, by the similarity matrices of Kiyama et al. (2025)."
    )


def _corpus(index: Index) -> str:
    name = index.build.manifest.corpus
    if conditions := index.build.settings.where:
        name += f", limited to {' and '.join(conditions)}"
    sizes = index.documents.period_sizes()
    return (
        f"The corpus ({name}) has {sizes['documents'].sum():,} documents and {sizes['tokens'].sum():,} "
        f"tokens in {_extent(index)}."
    )


def _preparation(tokenizer: str, settings: Settings) -> str:
    steps = [_TOKENIZERS[tokenizer]]
    if not settings.keep_case:
        steps.append("lower-cased")
    if settings.spelling_map:
        steps.append("respelt by a list")
    if settings.lemmas:
        steps.append("lemmatised")
    if settings.by_pos:
        steps.append("split by part of speech")
    return f"The text was {' and '.join(steps)}."


def _words(words: int, settings: Settings) -> str:
    where = "every period" if settings.rules.needs_every_period else "two periods or more"
    return f"We analysed {words:,} words with at least {settings.min_count} uses in {where}."


def _vectors(settings: Settings) -> str:
    counting = f"within {settings.window} words on each side"
    if settings.subsample:
        counting += f", sub-sampled at {settings.subsample}"
    return (
        f"Following Kiyama et al. (2025), each period's co-occurrence counts ({counting}) were turned into "
        f"PPMI and factorised by one joint SVD of {settings.dim} dimensions, giving each word a "
        "period-by-period similarity matrix."
    )


def _clusters(count: int, method: RankingMethod, settings: Settings) -> str:
    features = method.default_features if settings.features == "profile" else settings.features
    clustering = _CLUSTERINGS[settings.clustering]
    return f"Words were grouped into {count} clusters by {clustering}, on {_FEATURES[features]}."


def _usages(encoder: str, settings: Settings) -> str:
    return (
        f"Up to {settings.sample} usages a period were encoded with {encoder}, and compared by "
        "Sense Usage Shift under unbalanced optimal transport (Kishino et al., 2025)."
    )


def methods_paragraph(index: Index, method: RankingMethod, *, clusters: int, encoder: str | None) -> str:
    """And then the works to cite. `encoder` is None if no usages were compared."""
    manifest = index.build.manifest
    settings = index.build.settings
    references = [_KIYAMA]
    if index.build.has_texts:
        sentences = [
            _corpus(index),
            _preparation(manifest.tokenizer, settings),
            _words(len(index.vocabulary.rows), settings),
            _vectors(settings),
        ]
    else:
        sentences = [_imported_vectors(index)]
    if method.description:
        sentences.append(method.description)
    sentences.append(_clusters(clusters, method, settings))
    if encoder:
        sentences.append(_usages(encoder, settings))
        references.append(_KISHINO)
    version = manifest.versions["semshift"]
    sentences.append(f"The analysis used semshift {version}, with seed {settings.seed}.")
    return "\n\n".join([" ".join(sentences), *references])
