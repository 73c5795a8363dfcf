"""Lets `python -m verify` stand for `noisypac`."""

from verify.cli.main import main

if __name__ == "__main__":
    main()
