"""From a study's DataFrames to plotly figures."""

from semshift.figures.captions import CAPTIONS
from semshift.figures.clusters import dendrogram, silhouette_curve, word_map
from semshift.figures.compare import frequency_lines, pair_lines
from semshift.figures.corpus import period_bars, stacked_shares
from semshift.figures.neighbours import neighbour_timeline, word_path
from semshift.figures.senses import group_flows, group_shares
from semshift.figures.usages import sus_histogram, transport_matrix, usage_map
from semshift.figures.word import against_typical, change_timeline, similarity_heatmap, transport_heatmap

__all__ = [
    "CAPTIONS",
    "against_typical",
    "change_timeline",
    "dendrogram",
    "frequency_lines",
    "group_flows",
    "group_shares",
    "neighbour_timeline",
    "pair_lines",
    "period_bars",
    "silhouette_curve",
    "similarity_heatmap",
    "stacked_shares",
    "sus_histogram",
    "transport_heatmap",
    "transport_matrix",
    "usage_map",
    "word_map",
    "word_path",
]
