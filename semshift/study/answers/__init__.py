"""Working out the answers that take more than a line or two."""
