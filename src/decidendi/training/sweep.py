"""Trains and scores every run of a sweep, and picks up where a stopped one left off."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from decidendi.corpora.corpus import Corpus
from decidendi.corpora.loading import CorpusSource, load_corpus
from decidendi.corpora.options import CorpusOptions
from decidendi.courts.preparation import Prepared
from decidendi.documents.atomic import atomic_write
from decidendi.documents.document import Document
from decidendi.errors import DecidendiError
from decidendi.evaluation.scoring import evaluate
from decidendi.render.ablation import Figures, Result, write_ablation
from decidendi.runtime.folder import MANIFEST, read_manifest
from decidendi.runtime.manifest import Frozen
from decidendi.runtime.predictor import Predictor
from decidendi.training.config import Config, ConfigSource, checked, read_config
from decidendi.training.preparations import Preparations
from decidendi.training.progress import Progress
from decidendi.training.team import launched_together
from decidendi.training.train import check_config, option_keys, train
from decidendi.training.variants import expand

TABLE, JOURNAL = "ablation.csv", "sweep.json"
FORMAT_VERSION = 1


class _Entry(Frozen):
    asked: str
    """A digest of the run's config and corpus."""
    made: str
    """A digest of the manifest that they gave."""
    test: Figures | None = None


class _Journal(Frozen):
    format_version: int = FORMAT_VERSION
    runs: dict[str, _Entry] = {}


def sweep(
    corpus: CorpusSource,
    config: ConfigSource,
    out: str | Path,
    *,
    recipe: str | None = None,
    encoder: str | Path | None = None,
    court: str | None = None,
    labels: str | Sequence[str] = (),
    seed: int | None = None,
    progress: bool = True,
    device: str = "auto",
    cache: str | Path | None = None,
) -> list[Result]:
    """Train each run of the config's `[sweep]` into a subfolder of `out`. The arguments are `train`'s."""
    if launched_together():
        raise DecidendiError("a sweep runs in one process: start it without accelerate launch")
    out, notes, preparations = Path(out), Progress(progress), Preparations()
    runs = expand(read_config(config), option_keys(recipe, encoder, court, labels, seed))
    configs = {name: _checked(name, fields) for name, fields in runs.items()}
    journal = _read_journal(out)
    source = corpus if isinstance(corpus, str | Path | Corpus) else list(corpus)

    @lru_cache
    def load(how: CorpusOptions) -> tuple[Corpus, str]:
        loaded = load_corpus(source, how)
        cases = [(_digest(case.read_text()), repr(case)) for case in loaded.cases]
        return loaded, _digest(repr(cases))

    results: list[Result] = []
    with nullcontext(cache) if cache else tempfile.TemporaryDirectory(prefix="decidendi-") as scratch:
        kept = Path(scratch)
        kept.mkdir(parents=True, exist_ok=True)
        for number, (name, chosen) in enumerate(configs.items(), 1):
            folder, (loaded, contents) = out / name, load(chosen.corpus)
            asked, entry = _digest(contents + chosen.model_dump_json()), journal.runs.get(name)
            if entry and (entry.asked, entry.made) == (asked, _made(folder)):
                notes.note(f"Run {number} of {len(runs)}: {name} is already trained.")
            else:
                notes.note(f"Run {number} of {len(runs)}: {name}")
                _write_journal(out, journal)
                train(
                    loaded,
                    config=runs[name],
                    out=folder,
                    progress=progress,
                    shared=preparations,
                    device=device,
                    cache=kept,
                )
                entry = journal.runs[name] = _Entry(asked=asked, made=_made(folder))
                _write_journal(out, journal)
            if entry.test is None and loaded.split("test"):
                track = partial(notes.track, what="Scoring")
                report = evaluate(_SharingPredictor(folder, preparations, device, kept), loaded, track=track)
                test = {target: {"cases": len(one)} | one.summary() for target, one in report.targets.items()}
                entry = journal.runs[name] = entry.model_copy(update={"test": test})
                _write_journal(out, journal)
            results.append(Result(name, read_manifest(folder).validation, entry.test or {}))
            with atomic_write(out / TABLE) as file:
                write_ablation(results, file)
    return results


class _SharingPredictor(Predictor):
    def __init__(self, folder: Path, preparations: Preparations, device: str, cache: Path) -> None:
        super().__init__(folder, device, cache)
        self._shared = preparations

    def prepare(self, document: Document) -> Prepared:
        place = self._shared.place(document, self.manifest.court, self.manifest.keep_numbers)
        return self._shared.shelf[place]


def _checked(name: str, fields: dict[str, Any]) -> Config:
    try:
        return check_config(fields)[0]
    except DecidendiError as error:
        raise DecidendiError(f"run {name}: {error}") from None


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=12).hexdigest()


def _made(folder: Path) -> str:
    return _digest((folder / MANIFEST).read_text(encoding="utf-8")) if (folder / MANIFEST).is_file() else ""


def _read_journal(out: Path) -> _Journal:
    path = out / JOURNAL
    if not path.is_file():
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise DecidendiError(f"{out}: is neither empty nor an earlier sweep: name a new folder")
        return _Journal()
    try:
        fields = json.loads(path.read_bytes())
        version = fields["format_version"]
    except (ValueError, KeyError, TypeError):
        raise DecidendiError(f"{path}: is damaged") from None
    if version != FORMAT_VERSION:
        raise DecidendiError(f"{path}: sweep format {version} needs a later version of decidendi")
    return checked(_Journal, fields, f"{path}: is damaged")


def _write_journal(out: Path, journal: _Journal) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with atomic_write(out / JOURNAL) as file:
        file.write(journal.model_dump_json(indent=1) + "\n")
