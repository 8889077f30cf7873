import logging
import shutil
import socket

import pytest

from decidendi import DecidendiError
from decidendi.training.encoders import DEFAULT_ENCODER, load_encoder


def test_an_unreachable_hub_gets_one_line(tmp_path, monkeypatch, caplog):
    from huggingface_hub import constants

    logger, naps = logging.getLogger("huggingface_hub"), []
    caplog.set_level(logging.WARNING, logger.name)
    monkeypatch.setattr(logger, "propagate", True)
    monkeypatch.setattr("time.sleep", naps.append)
    # Bound and never listening, so every connection is refused.
    with socket.socket() as hub:
        hub.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{hub.getsockname()[1]}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        with pytest.raises(DecidendiError, match=r"couldn't connect.*--recipe svm") as refusal:
            load_encoder(DEFAULT_ENCODER)
    assert "\n" not in str(refusal.value)
    assert naps
    assert not caplog.records


def test_a_folder_without_its_tokenizer_is_refused(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder", ignore=shutil.ignore_patterns("token*"))
    with pytest.raises(DecidendiError, match="has no tokenizer"):
        load_encoder(str(folder))


def test_weights_that_are_only_a_pointer_get_one_line(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    (folder / "model.safetensors").write_text("version https://git-lfs.github.com/spec/v1\n")
    with pytest.raises(DecidendiError, match="neither an encoder's folder"):
        load_encoder(str(folder))
