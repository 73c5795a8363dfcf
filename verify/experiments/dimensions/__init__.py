"""How many labels it takes to single a rule out: specifying sets, TD, XTD and query trees."""
