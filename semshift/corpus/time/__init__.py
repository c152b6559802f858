"""Dates, and the periods that they fall in."""
