"""The C kernel, or None where the install had no compiler."""

from importlib import import_module
from typing import Any

kernel: Any
try:
    kernel = import_module("reductions.engines._kernel")
except ImportError:
    kernel = None
