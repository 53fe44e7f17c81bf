import pytest

pytestmark = pytest.mark.any_database


SUBMIT_TWICE = """(form) => {
  const sent = [];
  addEventListener("submit", (event) => {
    sent.push(!event.defaultPrevented);
    event.preventDefault();
  });
  form.requestSubmit();
  form.requestSubmit();
  return sent;
}"""


def test_a_second_click_does_not_send_a_sign_in_that_is_under_way_again(open_page):
    page = open_page()
    page.goto("/code/")
    page.fill("[name=code]", "AAAA-BBBB-CCCC")
    assert page.locator("main form").evaluate(SUBMIT_TWICE) == [True, False]
