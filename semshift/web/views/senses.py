"""The foot of the Usages view: a word's groups of usages over all periods."""

from functools import lru_cache
from typing import Any

from dash import html

from semshift.figures.style import category_colour
from semshift.figures.usages import group_flows, group_shares
from semshift.study.notices import counted
from semshift.study.study import Study
from semshift.web import widgets
from semshift.web.panel import Page
from semshift.web.state import State
from semshift.web.views.waiting import waiting_for_whole


def groups_panel(page: Page) -> list[Any]:
    heading = html.H2("Groups of usages over all periods")
    if waiting := waiting_for_whole(page, "Only these two periods have been read so far."):
        return [heading, waiting]
    return [heading, *_groups(page.study, page.study.find(page.state.word))]


@lru_cache(maxsize=32)
def _groups(study: Study, word: str) -> list[html.Div]:
    usages = study.usages(word)
    groups, shares, clearest = usages.groups(), usages.shares(), usages.clearest()
    charts = [
        widgets.graph(
            "shares",
            group_shares(shares, groups),
            "Each group's share of the sampled usages. Groups are found by the model; they are not "
            "dictionary senses. Click a bar for its lines.",
            title="Shares over time",
            sets="period group",
            opens=State.lines_url(word),
        ),
        widgets.graph(
            "flows",
            group_flows(shares, usages.flows()),
            "Ribbons are the mass that transport moves to the next period. A gap is mass that found no "
            "match.",
            title="Flows between periods",
        ),
    ]
    cards = [
        html.Div(
            [
                html.H3(
                    [
                        html.I(style={"background": category_colour(group.group)}),
                        f"Group {group.group} ",
                        html.Small(
                            widgets.link(
                                counted(group.usages, "usage"), State.lines_url(word, group=group.group)
                            )
                        ),
                    ]
                ),
                widgets.note(", ".join(group.words), kind="label"),
                *map(widgets.quotation, clearest[clearest["group"] == group.group].itertuples()),
            ],
            className="card",
        )
        for group in groups.itertuples()
    ]
    return [widgets.row(*charts, kind="columns"), widgets.row(*cards, kind="cards")]
