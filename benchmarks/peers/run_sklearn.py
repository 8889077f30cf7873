"""scikit-learn's TF-IDF with a linear SVM."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from entrant import Run, Setting, Work, enter
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

AS_OUR_SVM = {"ngram_range": (1, 2), "max_features": 60_000, "sublinear_tf": True}


def predictor(work: Work, jobs: int, **options: object) -> Run:
    model = make_pipeline(TfidfVectorizer(**options), LinearSVC())
    model.fit([one["text"] for one in work.examples], [one["label"] for one in work.examples])
    return lambda texts: np.concatenate(
        Parallel(jobs)(delayed(model.predict)(texts[job::jobs]) for job in range(min(jobs, len(texts))))
    )


def light(work: Work) -> Iterator[Setting]:
    yield Setting("defaults: single words, one core", "defaults", partial(predictor, work, 1))
    yield Setting("single words, every core", "tuned", partial(predictor, work, work.threads))
    yield Setting("1- and 2-grams, every core", "tuned", partial(predictor, work, work.threads, **AS_OUR_SVM))


if __name__ == "__main__":
    enter("scikit-learn", light=light)
