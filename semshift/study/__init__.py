"""Read-only questions to a built study. Front ends ask these, and compute nothing."""

from semshift.index.fields import ID
from semshift.index.lines import Lines
from semshift.methods.change.shapes import SHAPES
from semshift.rankings import METHODS
from semshift.study.answers.carriers import Carriers
from semshift.study.answers.comparison import Comparison, warm_up_usages
from semshift.study.answers.ranking import RankingFilter
from semshift.study.study import Study, open_study

MATRIX_KINDS = tuple(METHODS)
"""All that a study may have."""

__all__ = [
    "ID",
    "MATRIX_KINDS",
    "SHAPES",
    "Carriers",
    "Comparison",
    "Lines",
    "RankingFilter",
    "Study",
    "open_study",
    "warm_up_usages",
]
