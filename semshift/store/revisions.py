"""The revision of a model that a study first used on this machine.

Vectors are comparable only within one revision. A build that encodes usages names its revision in the
manifest; this is for a study whose usages are first asked for later, and which may be read-only.
"""

import uuid

from semshift.errors import SemshiftError
from semshift.store.folder import StudyFolder
from semshift.store.hashing import fingerprint
from semshift.store.home import revision_file, unusable


def pinned_revision(study: StudyFolder, encoder: str) -> str | None:
    path = revision_file(study.key, fingerprint(encoder))
    return path.read_text("ascii") if path.exists() else None


def pin_revision(study: StudyFolder, encoder: str, revision: str) -> None:
    path = revision_file(study.key, fingerprint(encoder))
    draft = path.with_name(uuid.uuid4().hex)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(revision, "ascii")
        draft.replace(path)
    except OSError as error:
        raise SemshiftError(unusable(path, error)) from error
