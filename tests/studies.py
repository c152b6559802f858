"""Looking into a study's folder, and altering it."""

import json
import shutil

from semshift.store import parts
from semshift.store.build import published_build
from semshift.store.folder import StudyFolder
from semshift.store.hashing import fingerprint


def part_of(path, kind):
    return path / "parts" / published_build(StudyFolder(path)).manifest.parts[kind][0]


def is_whole(path):
    return not published_build(StudyFolder(path)).faults(thoroughly=True)


def contents(study):
    """The hash of every file of every part, but for the record of when the corpus was read."""
    manifest = study.manifest
    names = manifest.parts | {"usages": manifest.usages.values(), "rankings": manifest.rankings.values()}
    del names["catalogue"]
    return {kind: [_listing(study.path / "parts" / name) for name in names[kind]] for kind in names}


def _listing(part):
    return json.loads((part / "contents.json").read_text()) | {"written": 0}


def forge(path, kind=None, manifest=None, **arrays):
    """Alter a study as its sender could, with hashes that fit."""
    if kind:
        [record] = [record for record in parts.Record.__subclasses__() if record.kind() == kind]
        part = part_of(path, kind)
        draft = path / "draft"
        draft.mkdir()
        parts.write_part(draft, record.from_contents(parts.read_contents(part) | arrays))
        shutil.rmtree(part)
        draft.rename(part)
    content = json.loads((path / "study.json").read_text()) | (manifest or {})
    del content["checksum"]
    (path / "study.json").write_text(json.dumps(content | {"checksum": fingerprint(content)}))
