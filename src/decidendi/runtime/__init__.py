"""A model folder becomes predictions."""

import os

# On import, ONNX Runtime writes a device id to the home folder and starts reporting to its maker.
# Its own switch comes too late for that: only this variable, set beforehand, prevents it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
