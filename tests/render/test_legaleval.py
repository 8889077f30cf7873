import io
from dataclasses import replace

import pytest

from decidendi import DecidendiError
from decidendi.render.legaleval import write_legaleval
from decidendi.runtime.prediction import Answer, Withheld

ACCEPTED, REJECTED = (Answer(label, {}) for label in ("accepted", "rejected"))


@pytest.fixture
def write(manifest):
    outcome = manifest.targets[0].model_copy(update={"labels": ("accepted", "rejected")})

    def write(*predictions):
        file = io.StringIO()
        write_legaleval(predictions, manifest.model_copy(update={"targets": (outcome,)}), file)
        return file.getvalue()

    return write


def test_predictions_make_c1(write, predict):
    rows = write(predict(id="test/ab-12.txt", outcome=ACCEPTED), predict(id="=7/2001", outcome=REJECTED))
    assert rows == "uid,prediction\nab-12,1\n'=7/2001,0\n"


def test_explanations_make_c2_in_the_order_of_the_text(write, predict):
    explanation = predict(weights=[0.1, 0.5], outcome=REJECTED)
    rows = write(replace(explanation, passages=explanation.passages[::-1]))
    assert rows == "uid,decision,explanation\ncase,Denied,The officers beat him. A doctor saw no injuries.\n"


def test_a_withheld_case_is_not_left_out_silently(write, predict):
    with pytest.raises(DecidendiError, match="must answer every case"):
        write(predict(outcome=Withheld("too short")))


def test_a_model_of_other_labels_is_refused(manifest, predict):
    with pytest.raises(DecidendiError, match="accepted or rejected"):
        write_legaleval([predict()], manifest, io.StringIO())
