/* The Python side of the kernel. Only reductions/ calls it, with samples that it has checked. */
#ifndef MODULE_H
#define MODULE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "searcher.h"

/* A Python object that owns the searcher. NULL raises MemoryError. */
PyObject *wrap_searcher(Searcher *);

PyObject *py_paths(PyObject *, PyObject *);
PyObject *py_pack(PyObject *, PyObject *);
PyObject *py_ranks(PyObject *, PyObject *);
PyObject *py_search(PyObject *, PyObject *);
PyObject *py_sweep(PyObject *, PyObject *);
PyObject *py_grid(PyObject *, PyObject *);
PyObject *py_bands(PyObject *, PyObject *);
PyObject *py_local(PyObject *, PyObject *);
PyObject *py_clique(PyObject *, PyObject *);
PyObject *py_tabu(PyObject *, PyObject *);

#endif
