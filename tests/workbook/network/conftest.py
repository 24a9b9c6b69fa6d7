import pytest

from josagye.settings import Environment
from josagye.workbook.google.client import Google
from tests.standins.google import GoogleStandIn, key_json


@pytest.fixture
def server():
    with GoogleStandIn() as server:
        server.sheet.add("상점", [["아이템명", "가격"], ["사과", 3]])
        yield server


@pytest.fixture
def client(server):
    def client(account=True, key=None, **options):
        key = key or (key_json() if account else "")
        return Google(Environment(google_base_url=server.url, google_service_account=key), **options)

    return client
