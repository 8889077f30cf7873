"""The clients' accounts of benchmarks/accounts stay a fair test. No model reads them here."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

ARTICLES = ("2", "3", "5", "6", "8", "9", "10", "11", "14", "P1-1")
CONVENTION_WORDS = re.compile(
    r"article \d|convention|violat|right to|freedom|torture|inhuman|degrading|liberty|fair (trial|hearing)"
    r"|reasonable time|(private|family) life|discriminat|possessions",
    re.I,
)


@pytest.mark.parametrize(("name", "each"), [("dev", 16), ("test", 6)])
def test_accounts_are_spread_evenly_and_avoid_the_conventions_words(name, each):
    path = Path(__file__).parents[1] / "benchmarks" / "accounts" / f"{name}.jsonl"
    accounts = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert Counter(account["article"] for account in accounts) == dict.fromkeys(ARTICLES, each)
    for account in accounts:
        assert not CONVENTION_WORDS.search(account["text"]), account["id"]
        assert 20 <= len(account["text"].split()) <= 130, account["id"]
