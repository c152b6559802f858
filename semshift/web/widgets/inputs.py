"""Controls have no callbacks. Each names a URL parameter, and assets/semshift.js puts its value there."""

from collections.abc import Mapping
from typing import Any

from dash import dcc, html

_LONGEST_TYPED = 200


def control(label: str, parameter: str, field: Any, *, clears: str = "") -> html.Label:
    """`clears` names parameters that lose their meaning when this one changes."""
    data = {"data-parameter": parameter, "data-clears": clears}
    return html.Label([html.Span(label), field], className="control", **data)


def select(
    label: str, parameter: str, options: Mapping[Any, str], value: Any, *, clears: str = ""
) -> html.Label:
    if value not in options:  # a link may name several periods
        options = {**options, value: str(value).replace(":", " to ").replace(",", " and ")}
    choices = [html.Option(text, value=str(key), selected=key == value) for key, text in options.items()]
    return control(label, parameter, html.Select(choices, key=str(value)), clears=clears)


def _line(value: str, kind: str = "") -> dcc.Input:
    return dcc.Input(
        value=value, autoComplete="off", spellCheck=False, maxLength=_LONGEST_TYPED, className=kind
    )


def typed(label: str, parameter: str, value: str, *, clears: str = "", kind: str = "") -> html.Label:
    """A line of text, which goes to the URL on Enter or on leaving it."""
    return control(label, parameter, _line(value, kind), clears=clears)


def sent(label: str, action: str, value: str) -> html.Label:
    """A line of text that is sent to one of `web.actions` instead."""
    return html.Label([html.Span(label), _line(value)], className="control", **{"data-sends": action})


def slider(label: str, parameter: str, value: float, low: float, high: float, step: float = 1) -> html.Div:
    field = dcc.Slider(
        low, high, step, value=value, marks=None, allow_direct_input=False, id={"slider": parameter}
    )
    data = {"data-slider": parameter, "data-drawn": value}
    return html.Div([html.Span(label), field], className="control", **data)
