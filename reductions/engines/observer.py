"""What a search tells its observer: enough to follow it, and nothing about any file's format.

A box is a set of rules: for each chain, a range of its variables, which may start with none. The
search starts from the box of all rules, and reports its tree in preorder as a list of numbers.
Events are below 0, and each is followed by its arguments. kernel/observer.h has the same list.
"""

from collections.abc import Callable, Sequence

# With a variable. The rules with neither it nor a stricter one come next, and then the others.
SPLIT = -1
# With a negative row and positive rows, of which every rule of the box gets one wrong. It uses up
# as much weight as each of them has left.
CORE = -2
# Cuts that cannot beat the target are dropped, by counting and by the cores just reported.
NARROW = -3
# The same, after which nothing is left of the box.
CLOSE = -4

Observer = Callable[[Sequence[int]], object]
