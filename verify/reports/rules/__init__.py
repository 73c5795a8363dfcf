"""Reports on rules: `solve`, `minimize`, `decide`, `encode` and `certify`."""
