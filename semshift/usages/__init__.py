"""A word's usages: choosing them, embedding them, and comparing them. Builds and studies both use it."""
