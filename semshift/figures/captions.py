"""The title of each figure that both the dashboard and the report show, and how to read it."""

from typing import NamedTuple


class Caption(NamedTuple):
    title: str
    how_to_read: str


CAPTIONS = {
    "corrected": Caption(
        "Corrected similarity",
        "Dark cells are periods that differ. "
        "Sampling noise is taken out, so a rare word that did not change stays pale.",
    ),
    "paper": Caption(
        "Published similarity",
        "The cosine between the word's vectors, as published. "
        "Unlike the corrected matrix, it also darkens where the word is merely rare.",
    ),
    "typical": Caption(
        "Against the typical word",
        "All words drift as topics and style change. "
        "What matters is how far this one rises above the dotted line.",
    ),
    "frequency": Caption(
        "Frequency",
        "Uses per million tokens. A gap is a period with no texts.",
    ),
    "neighbours": Caption(
        "Arrivals and departures",
        "A mark is a period in which that word is among the nearest; the larger, the nearer. "
        "Orange first arrives, and blue is last seen.",
    ),
    "path": Caption(
        "The path among its neighbours",
        "The word in each period, from pale to dark, among its main neighbours. "
        "Two dimensions keep only part of the distances.",
    ),
    "usages": Caption(
        "Usages",
        "Each point is a sentence; like ones lie together. "
        "Blue ones are fading and orange ones rising. "
        "Grey ones moved no more than with the periods shuffled.",
    ),
}
