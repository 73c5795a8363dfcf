"""The kernel's tests again, on a build with AddressSanitizer and UBSan."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
HEADERS = Path(sysconfig.get_path("include"))
FLAGS = "-O0 -g1 -std=c11 -Wall -Wextra -Werror -fPIC -shared -fno-sanitize-recover=all"
TESTS = [
    "tests/reductions/engines/test_kernel.py",
    "tests/reductions/engines/test_exactness.py",
    "tests/reductions/test_sample.py",
    "tests/reductions/certificates/test_trees.py",
]
SELECTION = (
    "test_kernel or array_layouts or trees_of_noisy_samples"
    " or (test_exactness and (bitset or sweep or bands))"
)

# Puts the checked build in the place of the installed one before any test imports it.
RUNNER = """
import importlib.util, sys, pytest
spec = importlib.util.spec_from_file_location("reductions.engines._kernel", sys.argv[1])
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
from reductions import native
assert native.kernel.__file__ == sys.argv[1]
sys.exit(pytest.main(sys.argv[2:]))
"""


def sanitizer_runtime():
    if sys.platform != "linux" or not shutil.which("gcc") or not (HEADERS / "Python.h").exists():
        pytest.skip("needs gcc and Python's headers, on Linux")
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    if not Path(runtime).is_absolute():
        pytest.skip("needs gcc's AddressSanitizer library")
    return runtime


@pytest.mark.slow
@pytest.mark.slow
def test_kernel_under_address_and_undefined_behaviour_sanitizers(tmp_path):
    environment = os.environ | {
        "LD_PRELOAD": sanitizer_runtime(),
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    library = tmp_path / "_kernel.so"
    sources = sorted((ROOT / "reductions" / "engines" / "kernel").glob("*.c"))
    build = ["gcc", *FLAGS.split(), "-fsanitize=address,undefined", "-isystem", HEADERS]
    subprocess.run([*build, *sources, "-o", library], check=True)
    options = ["-q", "-x", "-s", "-p", "no:cacheprovider", "-k", SELECTION]
    run = subprocess.run(
        [sys.executable, "-c", RUNNER, library, *options, *TESTS],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert " passed" in run.stdout
    assert " skipped" not in run.stdout
