import pytest

import decidendi
from decidendi import DecidendiError, Document
from decidendi.courts.preparation import prepare
from decidendi.training.story import story_alone

LAW = "\nII. RELEVANT DOMESTIC LAW\nSection 4 allows an arrest."


def test_the_cut_falls_between_lines():
    story = "5. The applicant was stopped. A decree must have allowed it."
    cut = story_alone(prepare(Document(f"{story}\n6. Section 4 of the Act provides so."), "ecthr"), "ecthr")
    assert cut.sentences == ["The applicant was stopped.", "A decree must have allowed it."]
    assert len(cut.spans) == 2


def test_the_law_is_not_learnt_from_and_the_whole_case_still_counts_as_seen(toy):
    rows = toy.rows(60)
    for number, row in enumerate(rows):
        row["text"] += f"{LAW} {'Zebras' if row['label'] == 'won' else 'Quails'} may graze on plot {number}."

    def reads_the_law(without_law):
        config = {"without_law": without_law, "settings": {"features": [60_000]}}
        model = decidendi.train(rows, recipe="svm", court="ecthr", config=config, progress=False)
        assert model.predictor.was_trained_on(model.predictor.prepare(Document(rows[0]["text"], "other")))
        zebras, quails = model.predict(["Zebras.", "Quails."])
        return zebras.targets != quails.targets

    assert reads_the_law(False)
    assert not reads_the_law(True)


def test_without_a_court_it_is_refused(toy):
    with pytest.raises(DecidendiError, match="without_law needs a court"):
        decidendi.train(toy.rows(20), recipe="bayes", config={"without_law": True}, progress=False)
