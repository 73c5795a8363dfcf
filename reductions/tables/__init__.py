"""Tables as people save them, turned into samples, and the best rule in the table's own words.

A file passes through `text` (bytes to lines), `layout` (separator and title), `rows` (cells),
`grid` (stored columns and the header), `roles` (label, weight), `kinds` (typed columns),
`features` and `offer` (variables), and `table`. `frames` and `formats` give a grid in other ways.
"""
