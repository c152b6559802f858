"""python -m benchmarks CORPUS.parquet --periods 1959:2023:4 [--only build,transport]"""

import argparse
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measure import Inputs
from semshift.machine import cores, memory_gb

NAMES = [
    "build",
    "transport",
    "encoder",
    "questions",
    "dashboard",
    "load",
    "readers",
    "growth",
    "faults",
    "routines",
    "corpus_routines",
]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path, help="English Parquet file with the columns date and text")
parser.add_argument("--periods", required=True, help="START:STOP:YEARS")
parser.add_argument("--only", default=",".join(NAMES))
parser.add_argument(
    "--scratch", type=Path, help="a folder that keeps the corpora and studies for another run"
)
given = parser.parse_args()
print(f"{platform.platform()}, {cores()} cores, {memory_gb():.0f} GB, Python {platform.python_version()}")
with tempfile.TemporaryDirectory() as temporary:
    scratch = given.scratch or Path(temporary)
    scratch.mkdir(exist_ok=True)
    os.environ["SEMSHIFT_DATA"] = str(Path(temporary) / "home")  # so that nothing is cached yet
    for name in given.only.split(","):
        import_module(f"benchmarks.{name}").run(Inputs(given.corpus, given.periods, scratch))
