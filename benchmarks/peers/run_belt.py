"""belt-nlp. It has no options for speed, but takes any network, so it is given the faster ones."""

from collections.abc import Iterator
from functools import partial

import torch
from belt_nlp.bert import BertNN
from belt_nlp.bert_classifier_with_pooling import BertClassifierWithPooling
from entrant import OVERLAP, ROOM, STRIDE, Run, Setting, Work, enter
from transformers import AutoModelForSequenceClassification
from tuning import NO_ATTENTION_DROPOUT, autocast, freeze, has_bf16, in_precision, tuned_training


def network(work: Work, **config: float) -> BertNN:
    whole = AutoModelForSequenceClassification.from_pretrained(work.checkpoint, **config)
    own = BertNN(whole.bert, num_labels=2)
    # Its head is one linear layer, which the checkpoint's pooler and classifier amount to.
    own.linear = torch.nn.Linear(whole.config.hidden_size, 2)
    own.linear.weight.data = (whole.classifier.weight @ whole.bert.pooler.dense.weight).detach()
    own.linear.bias = whole.classifier.bias
    return own


def classifier(work: Work, own: torch.nn.Module) -> BertClassifierWithPooling:
    return BertClassifierWithPooling(
        num_labels=2,
        # Of documents. It has no default, and a CPU is fastest with the fewest windows at once.
        batch_size=8 if work.device == "cuda" else 1,
        learning_rate=5e-5,
        epochs=1,
        chunk_size=ROOM,
        stride=STRIDE,
        minimal_chunk_length=OVERLAP + 1,
        neural_network=own,
        pretrained_model_name_or_path=work.checkpoint,
        device=work.device,
    )


def predictor(work: Work, precision: str) -> Run:
    model = classifier(work, in_precision(network(work), precision, work.device))
    return lambda texts: model.predict_scores(texts)[:, 1]


def predict(work: Work) -> Iterator[Setting]:
    yield Setting("defaults", "defaults", partial(predictor, work, "fp32"))
    for precision in ("int8", "bf16"):
        yield Setting(precision, "tuned", partial(predictor, work, precision))


def trainer(work: Work, tuned: bool, frozen: bool = False) -> Run:
    own = network(work, **(NO_ATTENTION_DROPOUT if tuned else {}))
    if frozen:
        freeze(own.model)
    if tuned and has_bf16(work.device):
        own.forward = autocast(work.device, True)(own.forward)
    model = classifier(work, own)
    return lambda texts: model.fit(texts, [bool(place % 2) for place in range(len(texts))])


def train(work: Work) -> Iterator[Setting]:
    name = tuned_training(work.device)
    yield Setting("defaults", "defaults", partial(trainer, work, False))
    yield Setting(name, "tuned", partial(trainer, work, True))
    yield Setting(f"{name}, last layer alone", "frozen", partial(trainer, work, True, frozen=True))


if __name__ == "__main__":
    enter("belt-nlp", predict=predict, train=train)
