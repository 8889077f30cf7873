"""How often the article of a client's own account is among the three likeliest at issue.

python benchmarks/accounts/measure.py [--model M] [--set dev|test]

The accounts are fictional, written by a language model and model-labelled. No model trains on them.
Make choices on dev, which the screen's word list also learns from, and keep test for a final figure.
"""

import argparse
import json
from pathlib import Path

from scipy.stats import binomtest

import decidendi
from decidendi.runtime.prediction import Answer, Withheld

TOP = 3


def is_hit(answer: Answer | Withheld, article: str) -> bool:
    if isinstance(answer, Withheld):
        return False
    return article in sorted(answer.probabilities, key=answer.probabilities.__getitem__, reverse=True)[:TOP]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", default="ecthr")
    parser.add_argument("--set", choices=("dev", "test"), default="dev")
    arguments = parser.parse_args()
    lines = Path(__file__).with_name(f"{arguments.set}.jsonl").read_text(encoding="utf-8").splitlines()
    accounts = [json.loads(line) for line in lines]
    predictions = decidendi.load(arguments.model).predict([account["text"] for account in accounts])
    answers = [prediction.targets["at_issue"] for prediction in predictions]

    by_article: dict[str, list[Answer | Withheld]] = {}
    for account, answer in zip(accounts, answers, strict=True):
        by_article.setdefault(account["article"], []).append(answer)
    hits = {article: sum(is_hit(one, article) for one in some) for article, some in by_article.items()}

    print(f"article  accounts  in the top {TOP}  withheld")
    rows = [(article, some, hits[article]) for article, some in by_article.items()]
    for name, some, found in [*rows, ("all", answers, sum(hits.values()))]:
        withheld = sum(isinstance(one, Withheld) for one in some)
        print(f"{name:7}  {len(some):8}  {found:4} {found / len(some):7.1%}  {withheld:8}")
    low, high = binomtest(sum(hits.values()), len(answers)).proportion_ci(method="wilson")
    print(f"95% Wilson interval: {low:.1%} to {high:.1%}. A withheld account is a miss.")
    print(f"Naming the same {TOP} articles every time scores {TOP / len(by_article):.0%}.")


if __name__ == "__main__":
    main()
