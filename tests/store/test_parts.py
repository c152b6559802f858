import gc
import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest

import semshift
from semshift import SemshiftError
from semshift.store import parts
from semshift.store.cache import Cache
from semshift.store.folder import StudyFolder
from semshift.store.records import Map
from tests.studies import forge, part_of


def test_an_altered_byte_is_refused_by_name_and_verify_finds_it_even_under_the_old_date(cli, copy):
    assert "is whole" in cli("verify", copy)[1]
    path = part_of(copy, "change") / "summary.npy"
    shutil.copy2(path, copy / "original")
    path.write_bytes(path.read_bytes()[:-1] + b"\x01")
    assert "summary.npy was altered" in cli("rank", copy)[2]
    shutil.copystat(copy / "original", path)
    status, out, error = cli("verify", copy, "--json")
    assert (status, len(json.loads(out)["faults"]), path.parent.name in error) == (2, 1, True)


@pytest.mark.parametrize("target", ["study.json", "parts", "PART", "PART/texts.arrow"])
def test_a_link_out_of_a_study_is_not_followed(copy, tmp_path, target):
    path = copy / target.replace("PART", f"parts/{part_of(copy, 'batch').name}")
    path.rename(tmp_path / "outside")
    path.symlink_to(tmp_path / "outside")
    with pytest.raises(SemshiftError, match="is a link"):
        semshift.open_study(copy)


def test_a_strangers_study_names_no_path_pickle_notebook_or_model_of_its_own(cli, copy, tmp_path):
    (copy / "notes.sqlite").symlink_to(tmp_path / "other.sqlite")
    with pytest.raises(SemshiftError, match="is a link"):
        semshift.open_study(copy).notebook.judge("mouse", "changed", "ann")
    forge(copy, manifest={"encoder": str(tmp_path), "encoder_revision": None})
    with pytest.raises(SemshiftError, match="semshift trust"):
        semshift.open_study(copy).usage_shift("cell", 1900, 1970)
    cli("trust", tmp_path)
    with pytest.raises(SemshiftError, match="Cannot load the model"):
        semshift.open_study(copy).usage_shift("cell", 1900, 1970)

    layout = part_of(copy, "map") / "layout.npy"
    np.save(layout, np.array([{"a": "pickle"}]))
    (layout.parent / "contents.json").write_text(
        json.dumps({"written": 0, "layout.npy": parts._describe(layout)})
    )
    with pytest.raises(SemshiftError, match="damaged"):
        semshift.open_study(copy).map()
    forge(copy, manifest={"parts": {"stream": ["../../x"]}})
    with pytest.raises(SemshiftError, match="damaged"):
        semshift.open_study(copy)


def test_a_truncated_newer_or_altered_study_is_refused(study, tmp_path):
    copy = shutil.copytree(study.path, tmp_path / "copy")
    manifest = json.loads((copy / "study.json").read_text())
    for change, message in (({"format": 99}, "newer"), ({"corpus": "another"}, "altered")):
        (copy / "study.json").write_text(json.dumps(manifest | change))
        with pytest.raises(SemshiftError, match=message):
            semshift.open_study(copy)
    (copy / "study.json").write_text(json.dumps(manifest))
    (copy / "parts" / manifest["parts"]["stream"][0] / "tokens.npy").write_bytes(b"")
    with pytest.raises(SemshiftError, match=r"tokens\.npy"):
        semshift.open_study(copy)


@pytest.mark.parametrize("store", ["part", "cache"])
def test_a_thread_may_read_arrays_whenever_another_is_collecting_garbage(tmp_path, store):
    record = Map(np.arange(6.0).reshape(3, 2))
    parts.write_part(tmp_path, record)
    cache = Cache(StudyFolder(tmp_path), "scope")
    cache.set_record("map", record)

    def read():
        return parts.read_part(tmp_path, Map) if store == "part" else cache.record(Map, "map")

    other_thread = ThreadPoolExecutor(1)
    others = [other_thread.submit(read)]

    def let_the_other_read(*_):
        if threading.current_thread() is threading.main_thread():
            if others[-1].done():
                others.append(other_thread.submit(read))
            wait(others[-1:], timeout=0.005)

    read()
    thresholds = gc.get_threshold()
    gc.callbacks.append(let_the_other_read)
    gc.set_threshold(5, 10**6, 10**6)
    try:
        layouts = [read().layout for _ in range(5)]
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(let_the_other_read)
        other_thread.shutdown()

    layouts += [other.result().layout for other in others]
    assert all(np.array_equal(layout, record.layout) for layout in layouts)
