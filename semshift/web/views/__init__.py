"""One module for each view. A view is a list of panels, and its downloads; see `web.page`."""
