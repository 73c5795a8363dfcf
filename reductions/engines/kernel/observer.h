/* What a search tells its observer, as a list of numbers. engines/observer.py has the meanings. */
#ifndef OBSERVER_H
#define OBSERVER_H

#include <stdbool.h>
#include <stddef.h>

/* Each is followed by its arguments, which are not negative. */
enum { SPLIT = -1, CORE = -2, NARROW = -3, CLOSE = -4 };

typedef struct {
    int *events;
    size_t count, capacity;
} Observer;

/* False without memory. */
bool observer_add(Observer *, int event);

#endif
