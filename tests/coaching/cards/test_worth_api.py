import pytest

from coaching.models import FixableFraction

pytestmark = pytest.mark.django_db
QUESTION = {"wins": 260, "draws": 29, "losses": 240, "reviewed_losses": 11, "decided": 5.5}


def ask(client, **changes):
    return client.post("/api/v1/worth/", QUESTION | changes, content_type="application/json")


def test_anyone_can_use_the_calculator(client):
    answer = ask(client).json()
    assert answer == {
        "score": pytest.approx(0.5189, abs=1e-4),
        "gain": pytest.approx(0.0378, abs=1e-4),
        "raw_elo": pytest.approx(26.44, abs=0.01),
        "elo": 25,
        "headline": "Worth up to ~25 Elo",
    }


def test_it_uses_the_fraction_in_force_unless_given_one(client):
    FixableFraction.objects.create(value=1, reason="A test")
    assert ask(client).json()["elo"] == 80
    assert ask(client, fixable_fraction=1 / 3).json()["elo"] == 25


@pytest.mark.parametrize("changes", [{"decided": 1}, {"reviewed_losses": 5, "decided": 5}])
def test_it_withholds_what_a_card_would(client, changes):
    answer = ask(client, **changes).json()
    assert (answer["elo"], answer["headline"]) == (None, None)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("wins", -1),
        ("wins", "many"),
        ("reviewed_losses", 241),
        ("decided", 12),
        ("decided", "NaN"),
        ("fixable_fraction", 0),
        ("fixable_fraction", "NaN"),
        ("fixable_fraction", 1.5),
    ],
)
def test_bad_input_names_its_field(client, field, value):
    reply = ask(client, **{field: value})
    assert (reply.status_code, list(reply.json())) == (400, [field])


def test_it_is_rate_limited(client):
    assert [ask(client).status_code for _ in range(301)][-2:] == [200, 429]
