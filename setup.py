"""The optional C kernel. Without a compiler the install goes on, and Python does the search."""

import sys
from pathlib import Path

from setuptools import Extension, setup

KERNEL = Path("reductions/engines/kernel")

setup(
    ext_modules=[
        Extension(
            "reductions.engines._kernel",
            sources=sorted(path.as_posix() for path in KERNEL.glob("*.c")),
            depends=sorted(path.as_posix() for path in KERNEL.glob("*.h")),
            extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-fvisibility=hidden"],
            optional=True,
        )
    ]
)
