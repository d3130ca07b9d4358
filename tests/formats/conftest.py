import pytest
from logs import Reader


@pytest.fixture
def reader(tmp_path):
    return Reader(tmp_path)


@pytest.fixture(scope="session")
def case(data):
    """The text of one of the PokerStars cases."""

    def text(name):
        encoding = "cp1252" if name.endswith("euro") else "utf-8-sig"
        return (data / "cases" / f"stars-{name}.txt").read_text(encoding)

    return text
