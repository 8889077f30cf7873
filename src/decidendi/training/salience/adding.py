"""Salience is learnt from the sources that a config names, and put in a model's folder."""

import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from decidendi.corpora.corpus import Corpus
from decidendi.corpora.loading import load_corpus
from decidendi.errors import DecidendiError
from decidendi.explain.salience import Salience
from decidendi.explain.salience_features import Wording
from decidendi.render.markdown import with_section
from decidendi.runtime.fingerprints import fingerprints
from decidendi.runtime.folder import CARD, check_files, copy_model, read_manifest, write_manifest
from decidendi.training.config import Config, ConfigSource, checked, read_config
from decidendi.training.progress import Progress
from decidendi.training.salience import signals
from decidendi.training.salience.learner import learn
from decidendi.training.salience.sources import marked_cases

FEWEST_CASES = 10


@dataclass(frozen=True)
class Learnt:
    salience: Salience
    sources: Counter[str]

    def save(self, folder: Path) -> None:
        """Write the file, and its section of the card."""
        self.salience.save(folder)
        if (card := folder / CARD).is_file():
            sources = "; ".join(f"{count:,} {source}" for source, count in self.sources.items())
            section = (
                "## Passages\n\nPassages are ranked by their measured effect and by salience, "
                f"learnt from {sources}. Salience changes no prediction and no weight."
            )
            card.write_text(with_section(card.read_text(encoding="utf-8"), section), encoding="utf-8")


def add_salience(model: str | Path, corpus: str | Path, config: ConfigSource, progress: bool = True) -> None:
    """Learn what the config's `[salience]` table names, and put it in a finished model's folder."""
    folder = Path(model)
    manifest = read_manifest(folder)
    check_files(folder, manifest)
    fields = read_config(config)
    own = {"court": manifest.court, "keep_numbers": manifest.keep_numbers, "corpus": manifest.corpus}
    chosen = checked(
        Config, {key: fields[key] for key in ("salience", "seed") if key in fields} | own, "config"
    )
    learnt = learn_salience(load_corpus(corpus, chosen.corpus), chosen, Progress(progress))
    if learnt is None:
        raise DecidendiError("config: has no [salience] table")
    with tempfile.TemporaryDirectory(prefix="decidendi-") as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "model")))
        learnt.save(copy)
        write_manifest(copy, manifest)
        copy_model(copy, folder)


def learn_salience(corpus: Corpus, config: Config, progress: Progress) -> Learnt | None:
    """Of the corpus's cases, only those of the train and dev splits are read."""
    if config.salience is None:
        return None
    cases, sources, seen = [], Counter[str](), set()
    for kind, prepared, marks in progress.track(marked_cases(corpus, config), "Reading for salience"):
        cases.append(signals.Marked(Wording.of(prepared), marks))
        sources[kind] += 1
        seen.update(fingerprints(prepared, config.court))
    if len(cases) < FEWEST_CASES:
        raise DecidendiError(
            f"config: salience: its sources mark {len(cases)} cases, and it needs {FEWEST_CASES}: "
            "check that their ids are those of the corpus's train and dev cases"
        )
    progress.note(f"Learning salience from {len(cases):,} cases.")
    return Learnt(learn(cases, config.salience, list(seen)), sources)
