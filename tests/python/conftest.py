import pytest


@pytest.fixture(scope="session", autouse=True)
def signing_key(tmp_path_factory):
    """Keeps the tests away from the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GYOJI_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
