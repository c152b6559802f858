"""People's judgements in a DWUG data set, as the scores that a method should reproduce."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial.distance import jensenshannon

from semshift.corpus.formats.dwug import read_dwug_table, read_uses
from semshift.errors import SemshiftError

_PREFERRED = "opt"
"""The folder of the clustering that a data set recommends."""
_FEWEST_WORDS = 3


class Gold(NamedTuple):
    uses: pd.DataFrame
    """Those of `read_uses`, with whether each is `new`, and its `gold` score."""
    words: pd.DataFrame
    """By word: the `amount` of its change, and its gain in `breadth`."""


def _composed(name: str) -> str:
    """File names and tables may spell one accent in two ways."""
    return unicodedata.normalize("NFC", name)


def _old_and_new(folder: Path) -> pd.DataFrame:
    """The uses of the first and the last grouping, of the words that have both."""
    uses = read_uses(folder)
    groupings = sorted(uses["grouping"].unique(), key=lambda name: name.zfill(20))  # as numbers
    uses = uses[uses["grouping"].isin([groupings[0], groupings[-1]])]
    uses = uses.assign(gold=np.nan, new=uses["grouping"] != groupings[0])
    has_both = uses.groupby("word")["new"].transform("nunique") == 2
    return uses[has_both].reset_index(drop=True)


def _with_senses(uses: pd.DataFrame, file: Path) -> pd.DataFrame:
    """One word's uses that people put in a sense."""
    table = read_dwug_table(file, ["identifier", "cluster"]).drop_duplicates("identifier")
    sense_of = table.set_index("identifier")["cluster"]
    senses = pd.to_numeric(uses["identifier"].map(sense_of), errors="coerce")
    return uses.assign(sense=senses)[senses >= 0]


def _published_amounts(folder: Path) -> pd.Series | None:
    files = sorted(
        folder.glob("stats/**/stats_groupings.[ct]sv"), key=lambda file: file.parent.name != _PREFERRED
    )
    if not files:
        return None
    table = read_dwug_table(files[0], ["lemma", "change_graded"])
    if not table["lemma"].is_unique:  # several pairs of groupings
        return None
    return pd.to_numeric(table["change_graded"], errors="coerce").set_axis(table["lemma"].map(_composed))


def read_gold(folder: Path) -> Gold:
    """With p_old and p_new the shares of a word's senses:

    a use's gold = log(p_new / p_old) of its sense, held within the data's finite extremes
    amount = the Jensen-Shannon distance between them, unless the data set publishes its own
    breadth = entropy(p_new) - entropy(p_old)
    """
    uses = _old_and_new(folder)
    words = pd.DataFrame(np.nan, uses["word"].unique(), ["amount", "breadth"])
    files = sorted(folder.glob("clusters/**/*.[ct]sv"), key=lambda file: file.parent.name == _PREFERRED)
    file_of = {_composed(file.stem): file for file in files}  # the preferred come last, and so stay
    for word, of_word in uses.groupby("word"):
        if _composed(word) not in file_of:
            continue
        judged = _with_senses(of_word, file_of[_composed(word)])
        if judged["new"].nunique() < 2:
            continue
        shares = pd.crosstab(judged["sense"], judged["new"], normalize="columns")
        old = shares[False]
        new = shares[True]
        with np.errstate(divide="ignore"):
            uses.loc[judged.index, "gold"] = judged["sense"].map(np.log(new) - np.log(old))
        words.loc[word, "amount"] = jensenshannon(old, new, base=2)
        words.loc[word, "breadth"] = stats.entropy(new) - stats.entropy(old)

    finite = uses["gold"][np.isfinite(uses["gold"])]
    uses["gold"] = uses["gold"].clip(finite.min(), finite.max())
    published = _published_amounts(folder)
    if published is not None:
        words["amount"] = published.reindex(words.index.map(_composed)).to_numpy()
    if words["amount"].count() < _FEWEST_WORDS:
        raise SemshiftError(
            f"{folder} needs three words or more with usages in two groupings, "
            "and clusters/opt/<lemma>.csv for each."
        )
    return Gold(uses, words)
