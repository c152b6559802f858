"""The calls of `Study`, by subject."""
