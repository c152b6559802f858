"""Parts of views: those that several share, and those too large for their view's module."""
