"""The search that strings tactics together, and the services that they share."""
