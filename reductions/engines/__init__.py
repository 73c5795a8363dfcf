"""The exact solvers. Each is a generator that works on a `Task` and yields at short intervals."""
