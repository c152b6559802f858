"""The paper's synthetic corpus: twenty periods, and pseudo-words that follow seven schemas.

The schemas are those of Shoemark et al. (2019), with the rates in appendix C of Kiyama et al.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.methods.vectors.cooccurrence import BREAK

SCHEMAS = {
    "C1": "gains a sense",
    "C2": "changes sense",
    "C3": "gains a sense among noise",
    "D1": "only grows commoner",
    "D2": "one spike",
    "D3": "recurring spikes",
    "D4": "noise alone",
}
PERIODS = 20
PIECE_TOKENS = 400
FEWEST_USES = 50
_QUARTILES = 4
_EACH_QUARTILE = 5
_SAMPLED = 0.7


class Synthetic(NamedTuple):
    pieces: Array  # (documents, PIECE_TOKENS); pseudo-word i has the number words + i
    period: Array
    schema: Array  # of each pseudo-word, an index into SCHEMAS
    frequent: Array  # the numbers of the words with FEWEST_USES or more


def _rates(schema: str, random: np.random.Generator) -> Array:
    """How often each of the schema's source words is replaced, (senses, periods)."""
    time = np.arange(PERIODS)
    rising = np.logspace(-1, 0, PERIODS)
    steady = np.full(PERIODS, 0.7)
    noise = random.dirichlet(np.ones(7), PERIODS).T
    senses = {
        "C1": [steady, rising],
        "C2": [rising[::-1], rising],
        "C3": [rising, *noise],
        "D1": [rising],
        "D2": [steady, np.where(np.isin(time, [4, 5, 6]), 0.55, 0.1)],
        "D3": [steady, np.where(np.isin(time, [1, 2, 3, 7, 8, 9, 13, 14, 15]), 0.55, 0.1)],
        "D4": [*noise],
    }
    return np.array(senses[schema])


def _draw_periods(tokens: Array, size: int, shared: bool, random: np.random.Generator) -> list[Array]:
    """Each period's pieces of text."""
    whole_pieces = len(tokens) // PIECE_TOKENS
    pieces = tokens[: whole_pieces * PIECE_TOKENS].reshape(-1, PIECE_TOKENS)
    order = random.permutation(len(pieces))
    wanted = size // PIECE_TOKENS
    if shared:
        pool = order[:wanted]
        return [pieces[random.choice(pool, int(_SAMPLED * len(pool)), replace=False)] for _ in range(PERIODS)]
    each = min(int(_SAMPLED * wanted), len(order) // PERIODS)
    return [pieces[order[period * each : (period + 1) * each]] for period in range(PERIODS)]


def _uses_in_the_source(periods: list[Array], words: int) -> Array:
    """How often each word stands in the text that the periods are samples of."""
    uses = np.sum([np.bincount(text.ravel(), minlength=words) for text in periods], axis=0)
    uses[BREAK] = 0
    return uses / (PERIODS * _SAMPLED)


def make_synthetic(tokens: Array, words: int, *, size: int, shared: bool, seed: int) -> Synthetic:
    """Draw `size` tokens. With `shared`, as in the paper, each period is a 70% sample of them."""
    random = np.random.default_rng(seed)
    periods = _draw_periods(tokens, size, shared, random)
    uses = _uses_in_the_source(periods, words)
    frequent = np.flatnonzero(uses >= FEWEST_USES)
    needed = _QUARTILES * _EACH_QUARTILE * sum(len(_rates(schema, random)) for schema in SCHEMAS)
    if len(frequent) < needed:
        raise SemshiftError(
            f"The schemas need {needed} words with {FEWEST_USES} uses, "
            f"and the text drawn has {len(frequent)}. Use a corpus of a million tokens or more."
        )
    quartiles = np.array_split(frequent[np.argsort(uses[frequent], kind="stable")], _QUARTILES)
    unused = [list(random.permutation(quartile)) for quartile in quartiles]

    # Each sense of a pseudo-word is a real word, some of whose uses become the pseudo-word.
    becomes = np.arange(words, dtype=np.int32)
    rates = np.zeros((PERIODS, words), np.float32)
    schemas: list[int] = []
    for index, schema in enumerate(SCHEMAS):
        for _, sources in product(range(_EACH_QUARTILE), unused):
            for sense_rates in _rates(schema, random):
                source = sources.pop()
                becomes[source] = words + len(schemas)
                rates[:, source] = sense_rates
            schemas.append(index)
    for text, period_rates in zip(periods, rates, strict=True):
        replaced = random.random(text.shape, np.float32) < period_rates[text]
        text[replaced] = becomes[text[replaced]]
    period = np.repeat(np.arange(PERIODS), len(periods[0]))
    return Synthetic(np.concatenate(periods), period, np.array(schemas), frequent)
