"""The noise-corrected estimate of change: its test, its scores and its shapes."""
