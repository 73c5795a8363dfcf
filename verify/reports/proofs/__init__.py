"""Reports on derivations and documents: `check`."""
