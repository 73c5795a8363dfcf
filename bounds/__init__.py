"""What the formulas say: derivations, their checker, and the catalogue of sample bounds."""
