from contextlib import closing

import pytest
from home import Home
from services import S3, Nats, Postgres


@pytest.fixture
def home(tmp_path):
    with closing(Home(tmp_path / "here")) as home:
        yield home


@pytest.fixture
def elsewhere(tmp_path):
    """As on another machine."""
    with closing(Home(tmp_path / "elsewhere")) as home:
        yield home


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def either_home(request, home):
    if request.param == "postgres":
        home.store(database=request.getfixturevalue("postgres").create())
    return home


@pytest.fixture
def nats():
    with Nats() as server:
        yield server


@pytest.fixture
def s3():
    with S3() as server:
        yield server
