"""The plain loop, with its model exported and quantised by ONNX Runtime's own tools.

No peer offers this with sliding windows. It shows what a user gains who builds it.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import onnxruntime
import torch
from entrant import Setting, Work, enter
from onnxruntime.quantization import quantize_dynamic
from run_transformers import Loop
from tuning import need_cpu


class ExportedLoop(Loop):
    def __init__(self, work: Work) -> None:
        need_cpu(work.device)
        super().__init__(work, 1, False)
        sample, free = torch.ones(1, 8, dtype=torch.long), {"ids": {1: "tokens"}}
        torch.onnx.export(
            self.model, sample, "fp32.onnx", input_names=["ids"], dynamic_axes=free, dynamo=False
        )
        # Without VNNI, 8-bit weights can overflow.
        quantize_dynamic("fp32.onnx", "int8.onnx", ["MatMul"], per_channel=True, reduce_range=True)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = work.threads
        self._session = onnxruntime.InferenceSession("int8.onnx", options)

    def logits(self, windows: list[list[int]]) -> torch.Tensor:
        return torch.from_numpy(self._session.run(None, {"ids": np.array(windows)})[0])


def predict(work: Work) -> Iterator[Setting]:
    yield Setting("int8, no padding, batch 1", "tuned", partial(ExportedLoop, work))


if __name__ == "__main__":
    enter("ONNX Runtime loop", predict=predict)
