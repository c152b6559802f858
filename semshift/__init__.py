"""Find which words changed meaning in a dated corpus, when, and how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from semshift.errors import SemshiftError

if TYPE_CHECKING:
    from semshift.methods.usage.transport import transport
    from semshift.pipeline.build import build
    from semshift.study.study import Study, open_study

__version__ = "0.1.0"
__all__ = ["SemshiftError", "Study", "build", "open_study", "transport"]

# Loaded on first use, so that `semshift --help` does not wait for NumPy.
_HOMES = {
    "Study": "semshift.study.study",
    "open_study": "semshift.study.study",
    "build": "semshift.pipeline.build",
    "transport": "semshift.methods.usage.transport",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'semshift' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
