import runpy
from contextlib import ExitStack
from pathlib import Path

import pytest

MOCK = runpy.run_path(str(Path(__file__).with_name("mock_hudoc.py")))


@pytest.fixture
def make_cases():
    return MOCK["make_cases"]


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda cases: stack.enter_context(MOCK["MockHudoc"](cases))
