"""A pretrained encoder becomes a saved one that scores windows."""

from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import nn

from decidendi.errors import DecidendiError
from decidendi.runtime import tokens, windows
from decidendi.runtime.arrays import Ints
from decidendi.runtime.windows import Layout, WindowCutter
from decidendi.training.encoders import load_encoder, save_tokenizer
from decidendi.training.examples import Examples
from decidendi.training.loop import Schedule, enough_epochs, run_epochs
from decidendi.training.recipe import Job
from decidendi.training.shelf import Shelf
from decidendi.training.transformer.encoder import Shape, WindowEncoder
from decidendi.training.transformer.learner import WindowLearner
from decidendi.training.transformer.pretraining import pretrain
from decidendi.training.transformer.settings import WindowSettings

Settings = TypeVar("Settings", bound=WindowSettings)

_TOKENISED_AT_ONCE = 256
_SMALL_CORPUS = 1000


def fine_tune(job: Job, settings: Settings, folder: Path, layers: int = 0, frozen: bool = False) -> Settings:
    """Write the encoder to `folder`, and return the settings with every choice filled in.

    The saved encoder also gives the [CLS] vectors of its last `layers`. A `frozen` one learns no label.
    """
    torch.manual_seed(job.seed)
    model, tokenizer = load_encoder(settings.encoder)
    layout = find_layout(model.config, tokenizer, settings)
    save_tokenizer(tokenizer.backend_tokenizer, folder / tokens.FILE)
    (folder / windows.FILE).write_text(layout.model_dump_json(indent=1) + "\n", encoding="utf-8")
    chosen: dict[str, Any] = {"window": layout.size, "overlap": layout.overlap}
    if settings.trained_layers == "auto":
        chosen["trained_layers"] = "all" if job.device == "cuda" else 1
    settings = settings.model_copy(update=chosen | ({"peaks": 0} if frozen else {}))

    cutter = WindowCutter(folder)
    train = tokenise(job, job.train, cutter) if settings.pretraining.epochs or not frozen else Shelf([])
    if settings.pretraining.epochs:
        pretrain(job, settings, model, layout, train)
    encoder = WindowEncoder(
        model, Shape(job.train.gold.shape[1], model.config.hidden_size, 0, settings.peaks)
    )
    if not frozen:
        chosen = teach(job, settings, encoder, layout, train, tokenise(job, job.validation, cutter))
    encoder.shape = encoder.shape._replace(layers=min(layers, model.config.num_hidden_layers))
    encoder.save(folder)
    return settings.model_copy(update=chosen)


def teach(
    job: Job,
    settings: WindowSettings,
    encoder: WindowEncoder,
    layout: Layout,
    train: Shelf[list[Ints]],
    validation: Shelf[list[Ints]],
) -> dict[str, Any]:
    """Train the encoder on the job's labels, and return the settings that this chose."""
    if encoder.direct and not settings.attention_dropout:
        for layer in encoder.model.encoder.layer:
            layer.attention.self.dropout = nn.Dropout(0.0)
    learner = WindowLearner(job, settings, encoder, layout, train, validation)
    batch_size = settings.batch_size or (8 if len(learner) < _SMALL_CORPUS else 16)
    epochs = settings.epochs or enough_epochs(4, len(learner), batch_size)
    schedule = Schedule(epochs, batch_size, settings.patience or epochs, settings.best_epoch, clip=1.0)
    return {"epochs": epochs, "batch_size": batch_size, "best_epoch": run_epochs(learner, schedule, job)}


def find_layout(config: Any, tokenizer: Any, settings: WindowSettings) -> Layout:
    limit = _longest_window(config)
    size = settings.window or min(512, limit or 512)
    if limit and size > limit:
        raise DecidendiError(f"window: {settings.encoder!r} reads at most {limit} tokens at once, not {size}")
    # Some are saved to pad every text, and the padding would pass for special tokens.
    tokenizer.backend_tokenizer.no_padding()
    probe = tokenizer.backend_tokenizer.encode("a")
    own = [place for place, sequence in enumerate(probe.sequence_ids) if sequence is not None]
    layout = Layout(
        size=size,
        overlap=size // 10 if settings.overlap is None else settings.overlap,
        max_windows=settings.max_windows,
        prefix=probe.ids[: own[0]],
        suffix=probe.ids[own[-1] + 1 :],
        pad_id=tokenizer.pad_token_id or 0,
        pad_left=config.model_type == "xlnet",
        # One short window would switch BigBird from sparse to full attention for good.
        fixed_length=config.model_type == "big_bird",
    )
    if layout.overlap >= layout.room:
        raise DecidendiError(
            f"an overlap of {layout.overlap} tokens must be less than the {layout.room} that a window holds"
        )
    return layout


def _longest_window(config: Any) -> int | None:
    positions: int = getattr(config, "max_position_embeddings", 0)
    # These count their positions from after the padding token's id.
    if config.model_type in ("camembert", "longformer", "mpnet", "roberta", "xlm-roberta"):
        positions -= config.pad_token_id + 1
    return positions if positions > 0 else None


def tokenise(job: Job, examples: Examples, cutter: WindowCutter) -> Shelf[list[Ints]]:
    blocks = job.progress.track(
        examples.prepared.blocks(_TOKENISED_AT_ONCE), "Tokenising", -(-len(examples) // _TOKENISED_AT_ONCE)
    )
    return Shelf(cut.windows() for block in blocks for cut in cutter.cut([one.sentences for one in block]))
