import numpy as np
import pytest

from semshift import SemshiftError
from tests.corpus.helpers import write_folder

WORDS = 200
DIMENSIONS = 10
HEADER = f"{WORDS} {DIMENSIONS}\n"


def as_text(vectors):
    return "".join(f"w{number} {' '.join(map(str, vector))}\n" for number, vector in enumerate(vectors))


def as_binary(vectors):
    rows = [b"w%d %b\n" % (number, vector.astype("<f4").tobytes()) for number, vector in enumerate(vectors)]
    return b"".join(rows)


def write_periods(folder, periods):
    """Three periods, each in another of word2vec's formats."""
    first, second, third = periods
    files = {
        "1900.txt": as_text(first),
        "1950.vec": HEADER + as_text(second),
        "2000.bin": HEADER.encode() + as_binary(third),
    }
    return write_folder(folder, files)


def random_rotation(random):
    return np.linalg.qr(random.normal(size=(DIMENSIONS, DIMENSIONS))).Q


def test_a_users_vectors_give_the_same_heatmaps_aligned_or_not(build, tmp_path):
    random = np.random.default_rng(0)
    meanings = random.normal(size=(WORDS, DIMENSIONS))
    periods = meanings + 0.05 * random.normal(size=(3, WORDS, DIMENSIONS))
    periods[2, 0] = random.normal(size=DIMENSIONS)  # w0 changes
    rotated_periods = [vectors @ random_rotation(random) for vectors in periods]
    rotated_folder = write_periods(tmp_path / "rotated", rotated_periods)
    aligned = build(write_periods(tmp_path / "aligned", periods))
    rotated = build(rotated_folder)

    unit = periods[:, 0] / np.linalg.norm(periods[:, 0], axis=1, keepdims=True)
    np.testing.assert_allclose(aligned.similarity("w0"), unit @ unit.T, atol=1e-5)
    np.testing.assert_allclose(rotated.matrices(aligned.words), aligned.matrices(aligned.words), atol=0.05)
    assert rotated.map()["word"][0] == "w0"
    assert build(rotated_folder, align=False).ranking()["score"].median() > 0.5
    with pytest.raises(SemshiftError, match="vectors alone"):
        aligned.context_change("w0", 1900, 2000)
