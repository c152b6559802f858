"""What the tests of the figures share."""

import plotly.graph_objects as go

PERIODS = ["1900s", "1910s", "1920s"]
MARKUP = "<i>&"
ESCAPED = "&lt;i&gt;&amp;"


def validated(figure):
    """The product skips plotly's validation for speed, so the tests apply it."""
    return go.Figure({"data": figure.data, "layout": figure.to_dict()["layout"]})
