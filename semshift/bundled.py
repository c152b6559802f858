"""Files that sit at the top of the repository, and inside the package once it is installed."""

from pathlib import Path


def bundled(name: str) -> Path:
    package = Path(__file__).resolve().parent
    installed = package / name
    if installed.exists():
        return installed
    return package.parent / name
