from decidendi.courts.ecthr.articles import describe_article, merge_protocol, sort_key


def test_names():
    assert describe_article("6") == "Article 6: fair trial"
    assert describe_article("P1-1") == "Article 1 of Protocol 1: property"
    assert describe_article("P1").startswith("Protocol 1: ")
    assert describe_article("violation") == "violation"


def test_the_conventions_order():
    ordered = ["2", "10", "P1", "P1-1", "P1-3", "P4-2", "P12-1"]
    assert sorted(set(ordered), key=sort_key) == ordered


def test_merging():
    assert [merge_protocol(label) for label in ("6", "P1-1")] == ["6", "P1"]
