"""Find which words changed meaning in a dated corpus, when, and how."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from semshift.errors import SemshiftError
from semshift.version import VERSION

if TYPE_CHECKING:
    from semshift.building import build
    from semshift.methods.usage.transport import transport
    from semshift.study import Study, open_study

__version__ = VERSION
__all__ = ["SemshiftError", "Study", "build", "open_study", "transport"]

# Loaded on first use, so that `semshift --help` does not wait for NumPy.
_HOMES = {
    "Study": "semshift.study",
    "open_study": "semshift.study",
    "build": "semshift.building",
    "transport": "semshift.methods.usage.transport",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'semshift' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
