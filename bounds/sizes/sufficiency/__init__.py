"""Whether a user's formula always gives enough examples for a rule with fewest disagreements."""
