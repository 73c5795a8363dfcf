"""Reports on the ledger of claims: `audit`."""
