"""The optional C kernels. Without a compiler the install goes on, and Python does the searches."""

import sys
from pathlib import Path

from setuptools import Extension, setup


def kernel(package: str) -> Extension:
    """The module `_kernel` of a package, from the sources in its folder `kernel`."""
    folder = Path(*package.split("."), "kernel")
    return Extension(
        f"{package}._kernel",
        sources=sorted(path.as_posix() for path in folder.glob("*.c")),
        depends=sorted(path.as_posix() for path in folder.glob("*.h")),
        extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-fvisibility=hidden"],
        optional=True,
    )


setup(ext_modules=[kernel("reductions.engines"), kernel("reductions.rules")])
