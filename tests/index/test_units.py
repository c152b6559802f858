import numpy as np
import pytest

import semshift
from semshift import SemshiftError
from tests.studies import forge, part_of


@pytest.mark.parametrize(("kind", "name"), [("placement", "units"), ("positions", "positions")])
def test_forged_arrays_never_reach_compiled_code(copy, kind, name):
    forge(copy, kind, **{name: np.load(part_of(copy, kind) / f"{name}.npy") + 10**8})
    with pytest.raises(SemshiftError, match="do not fit together"):
        semshift.open_study(copy).carriers("mouse")
