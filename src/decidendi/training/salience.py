"""Learns a model's salience from the sources that a config names. It owes nothing to the recipe."""

import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from decidendi.corpora.corpus import Case, Corpus
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.corpora.options import Division
from decidendi.corpora.rationales import Cited, read_gold, read_headnotes
from decidendi.courts.preparation import Prepared, prepare
from decidendi.courts.registry import get_court
from decidendi.documents.document import Document
from decidendi.documents.reading import read_inputs
from decidendi.documents.row import NO_TEXT
from decidendi.errors import DecidendiError
from decidendi.explain.salience import Salience
from decidendi.explain.salience_features import Wording
from decidendi.runtime.arrays import Floats
from decidendi.runtime.fingerprints import fingerprints
from decidendi.runtime.folder import CARD, check_files, copy_model, read_manifest, write_manifest
from decidendi.training import salience_signals as signals
from decidendi.training.config import Config, ConfigSource, checked, read_config
from decidendi.training.progress import Progress
from decidendi.training.salience_learner import learn

FEWEST_CASES = 10

_HEADING = "\n## Passages\n"
_HEADNOTES = "cases, by the sentences that their headnotes repeat"
_CITED = "cases, by a list of the paragraphs that the court's reasoning cites"
_JUDGMENTS = "whole judgments, by the paragraphs that their reasoning refers back to"


@dataclass(frozen=True)
class Learnt:
    salience: Salience
    sources: Counter[str]

    def save(self, folder: Path) -> None:
        """Write the file, and the last section of the card."""
        self.salience.save(folder)
        if (card := folder / CARD).is_file():
            sources = "; ".join(f"{count:,} {source}" for source, count in self.sources.items())
            section = (
                f"\nPassages are ranked by their measured effect and by salience, learnt from {sources}. "
                "Salience changes no prediction and no weight.\n"
            )
            rest = card.read_text(encoding="utf-8").partition(_HEADING)[0]
            card.write_text(rest + _HEADING + section, encoding="utf-8")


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
    learnt = learn_salience(corpus, load_corpus(corpus, chosen.corpus), chosen, Progress(progress))
    if learnt is None:
        raise DecidendiError("config: has no [salience] table")
    with tempfile.TemporaryDirectory(prefix="decidendi-") as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "model")))
        learnt.save(copy)
        write_manifest(copy, manifest)
        copy_model(copy, folder)


def learn_salience(source: CorpusSource, corpus: Corpus, config: Config, progress: Progress) -> Learnt | None:
    """`corpus` is `source` as loaded. Of its cases, only those of the train and dev splits are read."""
    if config.salience is None:
        return None
    cases, sources, seen = [], Counter[str](), set()
    for kind, prepared, marks in progress.track(marked_cases(source, corpus, config), "Reading for salience"):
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


def marked_cases(
    source: CorpusSource, corpus: Corpus, config: Config
) -> Iterator[tuple[str, Prepared, Floats]]:
    """Each case once, with the kind of its source and a mark for each sentence."""
    seen: set[int] = set()
    for kind, prepared, marks in _marked(source, corpus, config):
        own = fingerprints(prepared, config.court)
        story = _story(prepared, config.court)
        marks = marks[: len(story.spans)]
        # A case ranks nothing if all its sentences are marked alike.
        if len(set(marks.tolist())) > 1 and seen.isdisjoint(own):
            seen.update(own)
            yield kind, story, marks


def _story(prepared: Prepared, court: str | None) -> Prepared:
    """A user's statement of facts has no statutes at its end, so places are learnt without them."""
    if not court or not prepared.sentences:
        return prepared
    last = prepared.paragraph_at(prepared.spans[get_court(court).story_length(prepared.sentences) - 1][0])
    end = max(n for n, (start, _) in enumerate(prepared.spans, 1) if prepared.paragraph_at(start) == last)
    return replace(prepared, spans=prepared.spans[:end], sentences=prepared.sentences[:end])


def _marked(source: CorpusSource, corpus: Corpus, config: Config) -> Iterator[tuple[str, Prepared, Floats]]:
    assert config.salience is not None
    named, beside = config.salience, Path(source).parent if isinstance(source, str | Path) else Path()
    learnable = [case for case in corpus.cases if _is_learnable(case)]

    def read(document: Document) -> Prepared:
        return prepare(document, config.court, keep_numbers=config.keep_numbers)

    if named.headnotes:
        headnotes = read_headnotes(beside / named.headnotes)
        cases = [case for case in learnable if case.id in headnotes]
        for case in random.Random(config.seed).sample(cases, min(len(cases), named.most_headnotes)):
            prepared = read(case.document)
            yield _HEADNOTES, prepared, signals.repeated(prepared, headnotes[case.id])
    if named.cited:
        cited = read_gold(beside / named.cited)
        if not isinstance(cited, Cited):
            raise DecidendiError(f"{named.cited}: experts' explanations are for evaluation alone")
        for case in learnable:
            if case.id in cited.cases:
                prepared = read(case.document)
                yield _CITED, prepared, signals.on_lines(prepared, cited.cases[case.id])
    if named.judgments:
        for document in _unreserved(beside / named.judgments, source, corpus, config):
            prepared = read(document)
            yield _JUDGMENTS, prepared, signals.cited_by_reasoning(prepared)


def _unreserved(path: Path, source: CorpusSource, corpus: Corpus, config: Config) -> Iterator[Document]:
    """The judgments whose ids or file names show that they are no test case."""
    cases = corpus.cases
    if isinstance(source, str | Path):
        # As loaded for training, the corpus may lack some of its published test cases.
        whole = config.corpus.model_copy(update=Division().model_dump() | {"task": "published"})
        cases += load_corpus(source, whole).cases
    pattern = get_court(config.court).case_id if config.court else None
    reserved = {case.id for case in cases if not _is_learnable(case)}
    for document in read_inputs(path):
        if isinstance(document, DecidendiError):
            # Exports of HUDOC have a null where the Court gave no text.
            if str(document).endswith(NO_TEXT):
                continue
            raise document
        name = Path(document.id)
        ids = pattern.findall(name.name) if pattern else [document.id, name.name, name.stem]
        if ids and reserved.isdisjoint(ids):
            yield document


def _is_learnable(case: Case) -> bool:
    return case.split in ("train", "dev")
