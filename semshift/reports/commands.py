"""The command that builds a study like a given one."""

import shlex
from typing import Any

from semshift.settings import Settings

_LONGEST_LIST = 20


def _arguments(name: str, value: Any) -> list[str]:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    values = value if isinstance(value, tuple) else (value,)
    if isinstance(value, dict) or len(values) > _LONGEST_LIST:
        return [f"--{flag}", "FILE"]
    return [argument for each in values for argument in (f"--{flag}", str(each))]


def build_command(settings: Settings, out: str, **changes: object) -> str:
    """The corpus and long lists are left to the user."""
    command = ["semshift", "build", "CORPUS", "--out", out]
    for name, value in (settings.model_dump(exclude_defaults=True) | changes).items():
        command += _arguments(name, value)
    return shlex.join(command)
