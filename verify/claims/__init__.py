"""The ledger of claims that `audit` judges, one module per topic."""
