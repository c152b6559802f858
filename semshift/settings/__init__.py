"""The settings of a build: what they are, how they are given, and what a preset implies."""

from semshift.settings.loading import make_settings
from semshift.settings.settings import LISTS, READING_SETTINGS, Settings

__all__ = ["LISTS", "READING_SETTINGS", "Settings", "make_settings"]
