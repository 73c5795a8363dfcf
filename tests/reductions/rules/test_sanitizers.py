"""The searches for an "or" again, on a build with AddressSanitizer and UBSan."""

import os
import subprocess
import sys

import pytest

from tests.reductions.engines.test_sanitizers import FLAGS, HEADERS, ROOT, sanitizer_runtime

RUNNER = """
import importlib.util, sys, pytest
spec = importlib.util.spec_from_file_location("reductions.rules._kernel", sys.argv[1])
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
from reductions.rules import native
assert native.kernel.__file__ == sys.argv[1]
sys.exit(pytest.main(sys.argv[2:]))
"""


@pytest.mark.slow
def test_kernel_under_address_and_undefined_behaviour_sanitizers(tmp_path):
    environment = os.environ | {
        "LD_PRELOAD": sanitizer_runtime(),
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    library = tmp_path / "_kernel.so"
    sources = sorted((ROOT / "reductions" / "rules" / "kernel").glob("*.c"))
    build = ["gcc", *FLAGS.split(), "-fsanitize=address,undefined", "-isystem", HEADERS]
    subprocess.run([*build, *sources, "-lm", "-o", library], check=True)
    options = ["-qxs", "-p", "no:cacheprovider", "-m", "not slow", "-k", "not python"]
    command = [
        sys.executable,
        "-c",
        RUNNER,
        library,
        *options,
        "tests/reductions/rules/test_terms.py",
    ]
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert " skipped" not in run.stdout
