import pytest

from tests.stack import Postgres, Stack


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def stack(postgres, tmp_path):
    with Stack(postgres, tmp_path) as stack:
        stack.site.store_known_deals()
        yield stack
