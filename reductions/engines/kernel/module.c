/* The module, and the Python type that drives any of the searches. */
#include "module.h"

typedef struct {
    PyObject_HEAD
    Searcher *searcher;
    Observer observer;
} Handle;

static void handle_dealloc(PyObject *self) {
    Searcher *searcher = ((Handle *)self)->searcher;
    searcher->methods->release(searcher);
    free(((Handle *)self)->observer.events);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *new_solution(const Searcher *searcher) {
    if (!searcher->improved) Py_RETURN_NONE;
    PyObject *list = PyList_New(searcher->solution_size);
    for (int i = 0; list && i < searcher->solution_size; i++) {
        PyObject *item = PyLong_FromLong(searcher->solution[i]);
        if (item)
            PyList_SET_ITEM(list, i, item);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *handle_advance(PyObject *self, PyObject *args) {
    Searcher *searcher = ((Handle *)self)->searcher;
    long long target, work;
    if (!PyArg_ParseTuple(args, "LL", &target, &work)) return NULL;
    searcher->target = MIN(searcher->target, target);
    searcher->improved = false;
    const uint64_t start = searcher->work;
    Py_BEGIN_ALLOW_THREADS
    while (!searcher->out_of_memory && searcher->methods->step(searcher) &&
           searcher->work - start < (uint64_t)work) {
    }
    Py_END_ALLOW_THREADS
    if (searcher->out_of_memory) return PyErr_NoMemory();
    const Weight bound = searcher->methods->bound(searcher);
    return Py_BuildValue("NLLK", new_solution(searcher), (long long)searcher->target,
                         (long long)MIN(bound, searcher->target),
                         (unsigned long long)(searcher->work - start));
}

static PyObject *handle_split(PyObject *self, PyObject *Py_UNUSED(args)) {
    Searcher *searcher = ((Handle *)self)->searcher;
    Searcher *copy = searcher->observer ? NULL : searcher->methods->split(searcher);
    if (!copy) Py_RETURN_NONE;
    return wrap_searcher(copy);
}

static PyObject *handle_events(PyObject *self, PyObject *Py_UNUSED(args)) {
    Observer *observer = ((Handle *)self)->searcher->observer = &((Handle *)self)->observer;
    const size_t size = observer->count * sizeof *observer->events;
    observer->count = 0;
    return PyBytes_FromStringAndSize((const char *)observer->events, (Py_ssize_t)size);
}

static PyMethodDef handle_methods[] = {
    {"advance", handle_advance, METH_VARARGS,
     "advance(target, work) -> (better solution or None, target, lower bound, work done)"},
    {"split", handle_split, METH_NOARGS, "split() -> a searcher with some of the work, or None"},
    {"events", handle_events, METH_NOARGS,
     "events() -> what happened since the last call, as C ints. The first call starts that"},
    {NULL, NULL, 0, NULL},
};

static PyTypeObject HandleType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "reductions.engines._kernel.Searcher",
    .tp_doc = "A search in progress, for one thread at a time.",
    .tp_basicsize = sizeof(Handle),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_dealloc = handle_dealloc,
    .tp_methods = handle_methods,
};

PyObject *wrap_searcher(Searcher *searcher) {
    if (!searcher) return PyErr_NoMemory();
    Handle *handle = PyObject_New(Handle, &HandleType);
    if (!handle) {
        searcher->methods->release(searcher);
        return NULL;
    }
    handle->searcher = searcher;
    handle->observer = (Observer){NULL, 0, 0};
    return (PyObject *)handle;
}

static PyMethodDef functions[] = {
    {"paths", py_paths, METH_NOARGS, "paths() -> this processor's code paths, fastest first"},
    {"pack", py_pack, METH_O, "pack(matrix) -> packed columns, or None if it is not plainly 0/1"},
    {"ranks", py_ranks, METH_VARARGS, "ranks(columns, rows) -> how many columns hold each row"},
    {"search", py_search, METH_VARARGS,
     "search(packed, columns, positive layers, negative layers, max_size, path) -> Searcher"},
    {"sweep", py_sweep, METH_VARARGS, "sweep(weights, chains, max_size) -> Searcher"},
    {"grid", py_grid, METH_VARARGS, "grid(weights, chains, path) -> what the next two search"},
    {"bands", py_bands, METH_VARARGS, "bands(grid, max_size) -> Searcher"},
    {"local", py_local, METH_VARARGS, "local(grid, max_size) -> Searcher that proves nothing"},
    {"clique", py_clique, METH_VARARGS, "clique(vertices, edge ends) -> Searcher"},
    {"tabu", py_tabu, METH_VARARGS, "tabu(vertices, edge ends) -> Searcher that proves nothing"},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {
    PyModuleDef_HEAD_INIT,
    .m_name = "_kernel",
    .m_doc = "Exact searches for the conjunction with the fewest disagreements.",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__kernel(void) {
    return PyType_Ready(&HandleType) < 0 ? NULL : PyModule_Create(&module);
}
