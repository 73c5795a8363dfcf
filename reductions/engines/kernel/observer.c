#include "observer.h"

#include <stdlib.h>

bool observer_add(Observer *observer, int event) {
    if (observer->count == observer->capacity) {
        const size_t capacity = 2 * observer->capacity + 256;
        int *events = realloc(observer->events, capacity * sizeof *events);
        if (!events) return false;
        observer->events = events;
        observer->capacity = capacity;
    }
    observer->events[observer->count++] = event;
    return true;
}
