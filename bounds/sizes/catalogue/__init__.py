"""The catalogue of sample bounds: each formula once, and the sizes that it gives."""
