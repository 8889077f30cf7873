"""simpletransformers, with its sliding window."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
import torch
from entrant import STRIDE, WINDOW, NotRunError, Run, Setting, Work, enter
from simpletransformers.classification import ClassificationModel
from tuning import NO_ATTENTION_DROPOUT, autocast, freeze, has_bf16, need_bf16, need_cpu, tuned_training

# Its default starts a pool of processes for each call, which a few documents would not repay.
ONE_PROCESS = {"use_multiprocessing": False, "use_multiprocessing_for_evaluation": False}


def load(work: Work, **arguments: object) -> ClassificationModel:
    same = {"sliding_window": True, "max_seq_length": WINDOW, "stride": STRIDE, "thread_count": work.threads}
    quiet = {"silent": True, "no_save": True, "no_cache": True, "overwrite_output_dir": True}
    return ClassificationModel(
        "bert",
        work.checkpoint,
        use_cuda=work.device == "cuda",
        args=same | quiet | ONE_PROCESS | {"do_lower_case": True} | arguments,
    )


def predictor(work: Work, bf16: bool = False, **arguments: object) -> Run:
    if bf16:
        need_bf16(work.device)
    if arguments.get("dynamic_quantize"):
        need_cpu(work.device)
    model = load(work, **arguments)
    # It hands the logits to NumPy, which has no bf16.
    model.model.classifier.register_forward_hook(lambda module, inputs, logits: logits.float())

    def run(texts: list[str]) -> list[torch.Tensor]:
        with autocast(work.device, bf16):
            _, logits = model.predict(texts)
        return [torch.tensor(windows).mean(dim=0).softmax(dim=0)[1] for windows in logits]

    return run


def its_onnx() -> Run:
    raise NotRunError("with `onnx`, its `predict` ignores `sliding_window` and cuts each text at 512 tokens")


def predict(work: Work) -> Iterator[Setting]:
    yield Setting("defaults", "defaults", partial(predictor, work))
    for size in (1, 4):
        int8 = partial(predictor, work, dynamic_quantize=True, eval_batch_size=size)
        yield Setting(f"dynamic_quantize, batch {size}", "tuned", int8)
    size = 100 if work.device == "cuda" else 4
    yield Setting("bf16", "tuned", partial(predictor, work, bf16=True, fp16=False, eval_batch_size=size))
    yield Setting("onnx", "tuned", its_onnx)


def trainer(work: Work, frozen: bool = False, bf16: bool = False, **arguments: object) -> Run:
    model = load(work, **arguments)
    if frozen:
        freeze(model.model.bert)
    # Autocast keeps its copies of the weights until it ends, so it must end with each step.
    model.model.forward = autocast(work.device, True)(model.model.forward) if bf16 else model.model.forward
    return lambda texts: model.train_model(
        pd.DataFrame({"text": texts, "labels": [place % 2 for place in range(len(texts))]})
    )


def train(work: Work) -> Iterator[Setting]:
    yield Setting("defaults", "defaults", partial(trainer, work))
    size, name = (32 if work.device == "cuda" else 4), tuned_training(work.device)
    tuned = partial(trainer, work, config=NO_ATTENTION_DROPOUT, train_batch_size=size)
    if has_bf16(work.device):
        tuned = partial(tuned, bf16=True, fp16=False)
    yield Setting(f"{name}, batch {size}", "tuned", tuned)
    yield Setting(f"{name}, batch {size}, last layer alone", "frozen", partial(tuned, frozen=True))


if __name__ == "__main__":
    enter("simpletransformers", predict=predict, train=train)
