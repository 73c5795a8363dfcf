"""What each shipped derivation has to prove, and the check that it proves just that."""
