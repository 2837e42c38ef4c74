"""The `yard` fixture, which pytest finds by the package's entry point."""

from collections.abc import Iterator

import pytest

from ._yard import Yard


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "tiltyard(**options): the arguments of this test's Yard")


@pytest.fixture
def yard(request: pytest.FixtureRequest) -> Iterator[Yard]:
    """A server in a temporary home, which guarded tools use for the length of the test."""
    options = {}
    for marker in reversed(list(request.node.iter_markers("tiltyard"))):
        options.update(marker.kwargs)
    with Yard(**options) as started:
        yield started
