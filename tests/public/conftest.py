import pytest
from planted_atlas import use_planted_atlas


@pytest.fixture
def small_atlas(monkeypatch):
    use_planted_atlas(monkeypatch)
