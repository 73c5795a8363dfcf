"""Sample sizes: the catalogue, exact failure probabilities, `suffices`, and the shipped proofs."""
