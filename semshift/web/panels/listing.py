"""Which words the Changes view lists, and in what order."""

import re
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from semshift.reports.labels import shown_dates
from semshift.study import RankingFilter, Study
from semshift.web.page import Page
from semshift.web.state import State, check_list

_ENTRY = re.compile(r'[^\n\t,;"\u3001]+')


class Side(NamedTuple):
    """The periods on one side of a comparison."""

    first: str
    last: str


def sides(state: State) -> tuple[Side, Side] | None:
    if not (state.early and state.late):
        return None
    return Side(state.early, state.early_to or state.early), Side(state.late, state.late_to or state.late)


def pasted_list(page: Page) -> str:
    if page.state.saved and page.visitor.may_write:
        return page.study.notebook.saved_list(page.state.saved)
    return page.state.listed


@lru_cache(maxsize=8)
def _screen(study: Study, listed: str) -> dict[str, list[str]]:
    check_list(listed)
    typed: list[str] = []
    for entry in _ENTRY.findall(listed):
        is_one_word = study.has(entry.strip().lower())  # a phrase may be
        typed += [entry] if is_one_word else entry.split()
    return study.screen(typed) if typed else {}


def screened_words(page: Page) -> dict[str, list[str]]:
    """Empty without a list."""
    return _screen(page.study, pasted_list(page))


def team_verdicts(page: Page) -> dict[str, str]:
    return page.study.notebook.verdicts() if page.visitor.may_write else {}


def _with_verdict(page: Page, table: pd.DataFrame) -> pd.DataFrame:
    wanted = page.state.verdict
    if not (wanted and page.visitor.may_write):
        return table
    if wanted == "noted":
        return table[table["word"].isin(page.study.notebook.notes()["word"].tolist())]
    verdicts = team_verdicts(page)
    return table.loc[[verdicts.get(word, "none") == wanted for word in table["word"].tolist()]]


def filtered(page: Page, at: str) -> pd.DataFrame:
    """`at` is the period of the change, or empty for any."""
    state = page.state
    wanted = RankingFilter(
        fewest=state.fewest,
        shape=state.shape,
        names=state.names,
        q=state.q,
        at=at,
        words=screened_words(page).get("analysed"),
        broad=state.broad,
    )
    return _with_verdict(page, page.study.filtered_ranking(wanted, sides(state)))


def _sorted(page: Page, table: pd.DataFrame) -> pd.DataFrame:
    name = page.state.sort.removeprefix("-")
    if name not in table:
        return table
    keys = table[name]
    if name == "change_at":
        place_of = {period: place for place, period in enumerate(page.study.periods)}
        keys = shown_dates(table).map(place_of)
    ascending = not page.state.sort.startswith("-")
    return table.loc[keys.sort_values(ascending=ascending, kind="stable").index]


def in_order(page: Page) -> pd.DataFrame:
    table = filtered(page, page.state.at)
    table.insert(0, "rank", table.index + 1)
    if page.study.words_with_usages():
        table = table.join(page.study.usage_scores().set_index("word"), on="word")
    return _sorted(page, table)


def with_verdicts(page: Page) -> pd.DataFrame:
    table = in_order(page)
    if verdicts := team_verdicts(page):
        return table.assign(verdict=table["word"].map(verdicts))
    return table


def screening_table(page: Page) -> pd.DataFrame:
    rows = [(word, status) for status, words in screened_words(page).items() for word in words]
    return pd.DataFrame(rows, columns=["word", "status"])
