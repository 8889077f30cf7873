"""A trained model's folder gains its record on a test split."""

from collections.abc import Sequence

from decidendi.corpora.corpus import Track
from decidendi.corpora.loading import CorpusSource
from decidendi.documents.atomic import atomic_write
from decidendi.errors import DecidendiError
from decidendi.evaluation.groups import grouped
from decidendi.evaluation.held_out import score_test_split, with_test_bins
from decidendi.evaluation.report import Report
from decidendi.evaluation.swaps import measure_swaps
from decidendi.render.card import held_out_section
from decidendi.render.markdown import with_section
from decidendi.render.report_plots import card_plot
from decidendi.runtime.folder import MANIFEST
from decidendi.runtime.predictor import Predictor
from decidendi.runtime.stored import CARD, CARD_PLOT
from decidendi.training.card import VALIDATION


def update_card(
    predictor: Predictor,
    corpus: CorpusSource,
    by: Sequence[str] = (),
    track: Track = iter,
) -> Report:
    """Write anew the card's held-out section and plot, and the bins that the page quotes."""
    path = predictor.folder / CARD
    try:
        card = path.read_text(encoding="utf-8") if path.exists() else ""
    except (OSError, UnicodeError):
        raise DecidendiError(f"{path}: cannot be read as UTF-8 text") from None
    report = score_test_split(predictor, corpus, track)
    in_groups, columns = grouped(report, by)
    section = held_out_section(in_groups, columns, measure_swaps(predictor, report.cases))
    contents = {
        CARD_PLOT: card_plot(in_groups, columns),
        CARD: with_section(card, section, before=VALIDATION),
        MANIFEST: with_test_bins(report).model_dump_json(indent=1) + "\n",
    }
    for name, text in contents.items():
        with atomic_write(predictor.folder / name) as file:
            file.write(text)
    return report
