"""The search for small finite models. `bounds.numeric.models` confirms each that it finds."""
