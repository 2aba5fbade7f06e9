import math
import sys

import pytest

from ratings.engine import recalibration


@pytest.fixture(params=["plain", "compiled"])
def either_path(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(recalibration, "COMPILE_ABOVE", math.inf)
        # Once it is loaded, the compiled sweep is used for everything.
        monkeypatch.delitem(sys.modules, "ratings.engine.compiled", raising=False)
    else:
        monkeypatch.setattr(recalibration, "COMPILE_ABOVE", -1)
