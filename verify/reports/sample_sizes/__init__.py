"""Reports on sample sizes: `bounds` and `suffices`."""
