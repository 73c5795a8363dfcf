"""The shipped proofs, as `.pac` files that users can read and copy."""

from pathlib import Path

FOLDER = Path(__file__).parent
