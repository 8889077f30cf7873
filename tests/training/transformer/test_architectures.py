"""Each architecture, on a tiny model built from its config class."""

import shutil

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

import decidendi
from decidendi.runtime.window_reader import GRAPH, GraphEncoder
from decidendi.runtime.windows import WindowCutter
from decidendi.training.transformer import fine_tuning
from decidendi.training.transformer.encoder import Shape, WindowEncoder
from decidendi.training.transformer.running import TorchEncoder

SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
SPECIAL = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "mask_token": "<mask>"}
IDS = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
ARCHITECTURES = {
    "bert": SIZES,
    "roberta": SIZES | {"max_position_embeddings": 130},
    "electra": SIZES | {"embedding_size": 8},
    "xlnet": {"d_model": 16, "n_layer": 2, "n_head": 2, "d_inner": 32},
    "big_bird": SIZES | {"block_size": 64, "num_random_blocks": 2, "sep_token_id": 2},
    "modernbert": SIZES | {"local_attention": 16, "cls_token_id": 0, "sep_token_id": 2},
}


def build(kind, folder, toy):
    """With a byte-level tokenizer that asks for truncation and padding, as saved ones do."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(special_tokens=list(SPECIAL.values()), show_progress=False)
    tokenizer.train_from_iterator([toy.text(*toy.cues, sentences=200)], trainer)
    single = "$A </s> <s>" if kind == "xlnet" else "<s> $A </s>"
    tokenizer.post_processor = processors.TemplateProcessing(single, special_tokens=[("<s>", 0), ("</s>", 2)])
    tokenizer.enable_truncation(32)
    tokenizer.enable_padding(pad_id=1, pad_token="<pad>", length=32)
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_max_length=32, **SPECIAL
    ).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = ARCHITECTURES[kind] | IDS | {"vocab_size": tokenizer.get_vocab_size(), "initializer_range": 0.2}
    transformers.AutoModel.from_config(transformers.AutoConfig.for_model(kind, **sizes)).save_pretrained(
        folder
    )
    return folder


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_trains_exports_and_predicts(kind, train_transformer, toy, tmp_path, monkeypatch, capfd):
    trained = []
    save = WindowEncoder.save
    monkeypatch.setattr(
        WindowEncoder, "save", lambda self, folder: (trained.append(self), save(self, folder))
    )
    source = build(kind, tmp_path / kind, toy)
    capfd.readouterr()
    settings = {
        "epochs": 1,
        "window": 1024 if kind == "big_bird" else 128,
        "trained_layers": "all",
        "head_learning_rate": 0.05,
        "int8": False,
    }
    model = train_transformer("windows", settings, cases=10, encoder=source)
    shutil.rmtree(source)
    folder = model.predictor.folder
    cutter = WindowCutter(folder)
    sentences = toy.filler(160)
    windows = [window for cut in cutter.cut([sentences[:2], sentences]) for window in cut.windows()]
    assert max(map(len, windows)) == settings["window"]

    with torch.no_grad():
        expected = trained[0].eval()(*map(torch.from_numpy, cutter.layout.pad(windows)))
    # Or any constant would pass the comparison.
    assert np.ptp(expected[:, 0].numpy()) > 20 * 2e-4
    for encoder in GraphEncoder(folder / GRAPH, cutter.layout), TorchEncoder(folder, cutter.layout, "cpu"):
        np.testing.assert_allclose(encoder(windows), expected, atol=2e-4)
    assert decidendi.load(folder).explain(toy.text("won", sentences=2)).passages
    assert capfd.readouterr().err == ""

    assert cutter.layout.pad_left == (kind == "xlnet")
    assert (cutter.layout.prefix, cutter.layout.suffix) == (((), (2, 0)) if kind == "xlnet" else ((0,), (2,)))
    if kind == "big_bird":
        assert trained[0].model.attention_type == "block_sparse"


@pytest.mark.parametrize("kind", ["bert", "roberta", "electra"])
def test_the_direct_layers_give_what_transformers_gives(kind, toy, tmp_path):
    model = transformers.AutoModel.from_pretrained(build(kind, tmp_path, toy))
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(parameter)
    ids = torch.randint(4, 50, (2, 20))
    ids[1, 12:] = 1
    with torch.no_grad():
        states = model(ids, attention_mask=(ids != 1).long(), output_hidden_states=True).hidden_states
        vectors = WindowEncoder(model, Shape(columns=1, width=16, layers=2, peaks=0)).eval()(ids, ids != 1)
    np.testing.assert_allclose(
        vectors[:, 2:], torch.cat([states[1][:, 0], states[2][:, 0]], dim=1), atol=1e-5
    )


@pytest.mark.parametrize("kind", ["bert", "modernbert"])
def test_pretraining_changes_the_encoder_for_the_better(kind, train_transformer, toy, tmp_path, monkeypatch):
    from decidendi.training.transformer.pretraining import MaskedLearner

    losses, loss = [], MaskedLearner._loss

    def recorded(self, ids, mask, answers):
        value = loss(self, ids, mask, answers)
        losses.append(value.item() / (answers >= 0).sum())
        return value

    monkeypatch.setattr(MaskedLearner, "_loss", recorded)
    monkeypatch.setattr("decidendi.training.transformer.graphs.export", None)
    source = build(kind, tmp_path, toy)
    pretraining = {"epochs": 2, "learning_rate": 0.02}
    settings = {
        "fine_tune": False,
        "window": 128,
        "pretraining": pretraining,
        "level3": {"epochs": 1, "layers": 0},
    }
    folder = train_transformer("hierarchical", settings, cases=10, encoder=source).predictor.folder
    assert np.mean(losses[-5:]) < np.mean(losses[:5]) - 0.3
    before, after = transformers.AutoModel.from_pretrained(source), WindowEncoder.load(folder).model
    assert not torch.allclose(before.get_input_embeddings().weight, after.get_input_embeddings().weight)


def test_limits_of_an_architecture_are_refused_before_training(train_transformer, toy, tmp_path, monkeypatch):
    monkeypatch.setattr(fine_tuning, "run_epochs", None)
    with pytest.raises(decidendi.DecidendiError, match="at most 128 tokens at once, not 129"):
        train_transformer("windows", {"window": 129}, 10, build("roberta", tmp_path / "roberta", toy))
    with pytest.raises(decidendi.DecidendiError, match="xlnet is not a masked language model"):
        train_transformer(
            "windows", {"pretraining": {"epochs": 1}}, 10, build("xlnet", tmp_path / "xlnet", toy)
        )
