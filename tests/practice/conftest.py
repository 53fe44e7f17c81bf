import pytest


@pytest.fixture
def answer(signed_in):
    def send(drill, route="answer", **body):
        return signed_in.post(f"/api/v1/drills/{drill.pk}/{route}/", body, content_type="application/json")

    return send
