import pytest

from decidendi.courts.india.wording import find_orders, read_outcome


@pytest.mark.parametrize(
    ("disposal", "outcome"),
    [
        ("The appeal is, accordingly, allowed.", "accepted"),
        ("We therefore set aside the decree and allow both the appeals.", "accepted"),
        ("The appeal is allowed to the extent stated above.", "accepted"),
        ("The appeal is partly al lowed.", "accepted"),
        ("Having held that the notice was bad, the appeal is allowed.", "accepted"),
        ("The first appeal is dismissed. | The appeal of the widow is allowed.", "accepted"),
        ("The appeal is allowed and the writ petition is dismissed.", "accepted"),
        ("The writ petition succeeds.", "accepted"),
        ("On this ground the appeal is dismissed.", "rejected"),
        ("The appeal must fail.", "rejected"),
        ("We see no merit in the appeal. | It is accordingly dismissed.", "rejected"),
        ("The appeal is dismissed. | The application for substitution is allowed.", "rejected"),
        ("The appeal is dismissed. | The tenant is allowed to stay until June.", "rejected"),
        ("I would allow the appeal. | By the opinion of the majority, the appeal is dismissed.", "rejected"),
        ("I would allow the appeal. | K.L.M. Appeal dismissed.", "rejected"),
        ("The appeal is disposed of in these terms. | Pending applications stand dismissed.", None),
    ],
)
def test_the_outcome_is_read(disposal, outcome):
    assert read_outcome(disposal.split(" | ")) == outcome


@pytest.mark.parametrize(
    "sentence",
    [
        "The appeal was dismissed in 1991.",
        "The High Court allowed the appeal.",
        "The High Court chose to dismiss the appeal.",
        "Counsel submitted that the appeal should be dismissed.",
        "If the appeal is allowed, the tenant loses his shop.",
        "This contention in the appeal is rejected.",
        "The appeal is dismissed by the Collector in such a case.",
        "The appeal shall be disposed of within six months.",
        "We grant leave and proceed to dispose of the appeal.",
    ],
)
def test_what_others_did_or_ask_is_no_order(sentence):
    assert not list(find_orders(sentence))
