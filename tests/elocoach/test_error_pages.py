import pytest
from django.template.loader import render_to_string


@pytest.mark.parametrize("name", ["400", "403_csrf", "404", "413", "429", "500"])
def test_an_error_page_needs_neither_a_request_nor_the_database(name):
    assert "Back to the start" in render_to_string(f"{name}.html")
