"""One word's usages: their sample, their senses, and the transport between two periods."""
