"""The models that this machine may load. A study names its model, and may be a stranger's."""

import shlex

from semshift.encoders.encoder import ENGLISH_ENCODER, MULTILINGUAL_ENCODER, XL_LEXEME
from semshift.errors import EncoderError
from semshift.store.home import trusted_encoders_file

_BUILT_IN = (ENGLISH_ENCODER, MULTILINGUAL_ENCODER, XL_LEXEME, "xl-lexeme")


def _is_trusted(name: str) -> bool:
    if name in _BUILT_IN:
        return True
    path = trusted_encoders_file()
    return path.exists() and name in path.read_text("utf-8").splitlines()


def trust(name: str) -> None:
    if _is_trusted(name):
        return
    path = trusted_encoders_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(name + "\n")


def require_trust(name: str) -> None:
    if not _is_trusted(name):
        raise EncoderError(
            f"This study asks for the model {name}, which nobody has chosen on this machine. "
            f"To allow it, run: semshift trust {shlex.quote(name)}"
        )
