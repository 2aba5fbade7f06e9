import pytest

from ratings.engine import passes


@pytest.fixture(params=["plain", "compiled"])
def either_path(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(passes, "_compiles", lambda work: False)
    else:
        monkeypatch.setattr(passes, "COMPILE_ABOVE", -1)
