"""The foot of the Usages view: a word's senses over all periods. The page calls them groups."""

from functools import lru_cache
from typing import Any

import pandas as pd
from dash import html

from semshift import figures
from semshift.figures.style import category_colour
from semshift.study import Study
from semshift.web import widgets
from semshift.web.page import Page
from semshift.web.panels.choosing import open_word
from semshift.web.panels.waiting import waiting_for_whole
from semshift.web.state import State
from semshift.wording import counted


def _card(word: str, sense: Any, clearest: pd.DataFrame) -> html.Div:
    """`sense` is a row of `WordUsages.groups`."""
    lines = widgets.link(counted(sense.usages, "usage"), State.lines_url(word, group=sense.group))
    swatch = html.I(style={"background": category_colour(sense.group)})
    sentences = clearest[clearest["group"] == sense.group].itertuples()
    content = [
        html.H3([swatch, f"Group {sense.group} ", html.Small(lines)]),
        widgets.note(", ".join(sense.words), kind="label"),
        *(widgets.quotation(word, line) for line in sentences),
    ]
    return html.Div(content, className="card")


@lru_cache(maxsize=32)
def _senses(study: Study, word: str) -> list[html.Div]:
    usages = study.usages(word)
    senses = usages.groups()
    shares = usages.shares()
    clearest = usages.clearest()
    share_chart = widgets.graph(
        "shares",
        figures.group_shares(shares, senses),
        "Each group's share of the sampled usages. Groups are found by the model; "
        "they are not dictionary senses. Click a bar for its lines.",
        title="Shares over time",
        sets="period group",
        opens=State.lines_url(word),
    )
    flow_chart = widgets.graph(
        "flows",
        figures.group_flows(shares, usages.flows()),
        "Ribbons are the mass that transport moves to the next period. A gap is mass that found no match.",
        title="Flows between periods",
    )
    cards = [_card(word, sense, clearest) for sense in senses.itertuples()]
    return [widgets.row(share_chart, flow_chart, kind="columns"), widgets.row(*cards, kind="cards")]


def senses_panel(page: Page) -> list[Any]:
    heading = html.H2("Groups of usages over all periods")
    if waiting := waiting_for_whole(page, "Only these two periods have been read so far."):
        return [heading, waiting]
    return [heading, *_senses(page.study, open_word(page))]
