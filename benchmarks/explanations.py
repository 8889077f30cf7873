"""How the effect's share in the ranking trades agreement for faithfulness, and what an explanation costs.

    python benchmarks/explanations.py --data DIR --court ecthr|india [--model M] [--cases N]

It reads train and dev cases alone. Salience is learnt from three quarters of those that the court's config
marks, and scored on the rest. `decidendi evaluate --explanations` scores experts and test cases.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

import decidendi
from decidendi.corpora.rationales import read_headnotes
from decidendi.evaluation.agreement import r_precision
from decidendi.evaluation.faithfulness import log_odds_falls
from decidendi.evaluation.overlap import f_measure, plain_pairs
from decidendi.explain.occlusion import Explainer
from decidendi.explain.passages import choose_passages, fill, word_counts
from decidendi.explain.salience_features import Wording
from decidendi.training.config import Config, checked, read_config
from decidendi.training.salience.learner import learn
from decidendi.training.salience.signals import Marked
from decidendi.training.salience.sources import marked_cases

CORPORA = {"ecthr": "ecthr/ECHR_Dataset.zip", "india": "india/sci_outcomes.csv.gz"}
SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.6, 1)


def cpu_seconds(work, documents) -> float:
    start = time.process_time()
    work(documents)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--court", choices=CORPORA, required=True)
    parser.add_argument("--model", help="by default the court's bundled model")
    parser.add_argument("--cases", type=int, default=100, help="the most held-out cases to score")
    arguments = parser.parse_args()
    model, path = (
        decidendi.load(arguments.model or arguments.court),
        arguments.data / CORPORA[arguments.court],
    )
    fields = read_config(Path(__file__).parents[1] / "configs" / f"{arguments.court}.toml")
    config, table = checked(Config, fields, "config"), fields["salience"]
    cases = [case[1:] for case in marked_cases(decidendi.load_corpus(path, config.corpus), config)]
    salience = learn(
        [Marked(Wording.of(one), marks) for n, (one, marks) in enumerate(cases) if n % 4], config.salience
    )
    headnotes = read_headnotes(path.parent / table["headnotes"]) if "headnotes" in table else {}

    held, rows, chance = (
        cases[::4][: arguments.cases],
        {share: [] for share in SHARES},
        np.random.default_rng(0),
    )
    for prepared, marks in held:
        [explanation] = Explainer(model.predictor, 1, None, "occlusion").explain([prepared], True)
        places = {start: index for index, (start, _) in enumerate(prepared.spans)}
        weights, words, paragraph = (
            np.zeros(len(marks)),
            word_counts(prepared),
            Wording.of(prepared).paragraph,
        )
        for passage in explanation.passages:
            weights[places[passage.start]] = passage.weight
        for share, found in rows.items():
            ranked = choose_passages(prepared, weights, 1, replace(salience, effect_share=np.array([share])))
            ranking = [places[passage.start] for passage in ranked]
            if headnotes:
                text = " ".join(prepared.sentences[i] for i in sorted(fill(ranking, words, sum(words) / 4)))
                agreed = f_measure(plain_pairs(text), plain_pairs(headnotes[prepared.document.id]))
            else:
                agreed = r_precision(paragraph[ranking], frozenset(paragraph[marks > 0]))
            supporting = [i for i in fill(ranking, words, sum(words) / 5) if weights[i] > 0]
            as_much = fill(chance.permutation(len(words)).tolist(), words, sum(words[i] for i in supporting))
            falls = log_odds_falls(model.predictor, explanation, supporting, as_much if supporting else [])
            found.append([agreed, *falls, abs(falls[1])])

    print(f"{len(held)} held-out cases. The fall in log-odds is at budget 0.2.")
    print(
        f"effect share  {'ROUGE-2' if headnotes else 'R-precision':>11}  supporting  random  |random|  ratio"
    )
    for share, found in rows.items():
        agreed, fall, by_chance, size = np.mean(found, axis=0)
        print(f"{share:12}  {agreed:11.3f}  {fall:10.3f}  {by_chance:6.3f}  {size:8.3f}  {fall / size:5.1f}")
    documents = [prepared.document for prepared, _ in held]
    cost = cpu_seconds(model.explain, documents) / cpu_seconds(model.predict, documents)
    print(f"An explanation by {model.manifest.name} costs {cost:.1f} predictions.")


if __name__ == "__main__":
    main()
