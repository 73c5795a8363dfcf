"""Tables as people save them, turned into samples, and the best rule in the table's own words.

A file passes through `text` (bytes to lines), `layout` (separator and title), `rows` (cells),
`grid` (stored columns and the header), `roles` (label, weight), `features` (variables) and `table`.
"""
