"""This machine's data folder, and what is kept where in it."""

import os
import socket
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("SEMSHIFT_DATA") or platformdirs.user_data_dir("semshift")).absolute()


def demo_folder() -> Path:
    return home() / "demo"


def cache_folder(study: str) -> Path:
    """Not inside the study, which may be read-only, or a stranger's."""
    return home() / "cache" / study


def queue_file() -> Path:
    """Machines that share a home folder do not share their studies' paths, so each has its own queue."""
    return home() / "jobs" / f"{socket.gethostname()}.sqlite"


def trusted_encoders_file() -> Path:
    return home() / "trusted-encoders.txt"


def revision_file(study: str, encoder: str) -> Path:
    return home() / "revisions" / f"{study}-{encoder}"


def unusable(path: Path, error: Exception) -> str:
    """The message for a failure to use something in the data folder."""
    return f"Cannot use {path} ({error}). Delete it, or set SEMSHIFT_DATA to a writable folder."
