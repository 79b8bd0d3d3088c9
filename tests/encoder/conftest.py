import pytest


@pytest.fixture(autouse=True)
def needs_the_extra():
    pytest.importorskip("onnxruntime")
    pytest.importorskip("onnx")
