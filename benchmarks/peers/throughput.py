"""The processor's measured matrix throughput, and the least time in which it could run an encoder."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import onnxruntime
from onnx import helper, numpy_helper

_ROWS, _INNER, _COLUMNS = 512, 768, 3072
_PRODUCTS, _ROUNDS = 20, 5


def operations_a_second(precision: str, threads: int) -> float:
    """Of ONNX Runtime's kernel on every core, for the largest product in BERT-base. The best round counts."""
    operator, left, right = {"fp32": ("MatMul", "f4", "f4"), "int8": ("MatMulInteger", "u1", "i1")}[precision]
    random = np.random.default_rng(0)
    rows = random.integers(64, size=(_ROWS, _INNER)).astype(left)
    graph = helper.make_graph(
        [helper.make_node(operator, ["rows", "weights"], ["product"])],
        "product",
        [helper.make_tensor_value_info("rows", helper.np_dtype_to_tensor_dtype(rows.dtype), rows.shape)],
        [helper.make_empty_tensor_value_info("product")],
        [numpy_helper.from_array(random.integers(64, size=(_INNER, _COLUMNS)).astype(right), "weights")],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 18)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    seconds = []
    with ThreadPoolExecutor(threads) as cores:
        for _ in range(_ROUNDS):
            start = time.perf_counter()
            list(cores.map(lambda _: len(session.run(None, {"rows": rows})), range(threads * _PRODUCTS)))
            seconds.append(time.perf_counter() - start)
    return 2 * _ROWS * _INNER * _COLUMNS * threads * _PRODUCTS / min(seconds)


def encoder_operations(config: Any, lengths: list[int]) -> tuple[int, int]:
    """For windows of these lengths: those of the products with weights, and those of attention.

    The last layer is run for [CLS] alone, and is not counted.
    """
    width, layers = config.hidden_size, config.num_hidden_layers - 1
    weights = 4 * width**2 + 2 * width * config.intermediate_size
    return 2 * weights * layers * sum(lengths), 4 * width * layers * sum(length**2 for length in lengths)
