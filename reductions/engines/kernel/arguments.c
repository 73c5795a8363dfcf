/* The module's functions: from Python objects to the kernel's own types. */
#include "module.h"

#include "bands.h"
#include "clique.h"
#include "local.h"
#include "pack.h"
#include "search.h"
#include "sweep.h"
#include "tabu.h"

/* Weights have fewer bits than this, and each bit makes at most one layer. */
#define MOST_LAYERS 64

static void *refuse(const char *message) {
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_ValueError, message);
    return NULL;
}

PyObject *py_paths(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyObject *names = PyList_New(0);
    for (int i = 0; names && available_path(i); i++) {
        PyObject *name = PyUnicode_FromString(available_path(i)->name);
        if (!name || PyList_Append(names, name) < 0) Py_CLEAR(names);
        Py_XDECREF(name);
    }
    return names;
}

/* The bits of the number 1 in a buffer's format, or 0 for a format that is not handled here. */
static Word bits_of_one(const char *format) {
    if (strlen(format) != 1) return 0;
    if (strchr("?bBhHiIlLqQ", *format)) return 1;
    return *format == 'f' ? 0x3f800000u : *format == 'd' ? 0x3ff0000000000000u : 0;
}

PyObject *py_pack(PyObject *Py_UNUSED(module), PyObject *array) {
    Py_buffer view;
    if (PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO) < 0) return NULL;
    PyObject *packed = Py_NewRef(Py_None);
    if (view.ndim == 2 && bits_of_one(view.format)) {
        const Matrix matrix = {view.buf,        (size_t)view.shape[0], (size_t)view.shape[1],
                               view.strides[0], view.strides[1],       (size_t)view.itemsize,
                               bits_of_one(view.format)};
        const size_t size = 8 * words_for(matrix.rows) * matrix.columns;
        Py_SETREF(packed, PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size));
        if (packed && !pack_matrix(&matrix, (unsigned char *)PyBytes_AS_STRING(packed)))
            Py_SETREF(packed, Py_NewRef(Py_None));
    }
    PyBuffer_Release(&view);
    return packed;
}

PyObject *py_ranks(PyObject *Py_UNUSED(module), PyObject *args) {
    const unsigned char *packed;
    Py_ssize_t size, rows;
    if (!PyArg_ParseTuple(args, "y#n", &packed, &size, &rows)) return NULL;
    const size_t stride = 8 * words_for((size_t)rows);
    if (rows <= 0 || (size_t)size % stride) return refuse("the columns do not fit the rows");
    PyObject *ranks = PyBytes_FromStringAndSize(NULL, rows * (Py_ssize_t)sizeof(Index));
    for (size_t row = 0; ranks && row < (size_t)rows; row++) {
        /* The columns are nested, so those that hold the row come first. */
        size_t low = 0, high = (size_t)size / stride;
        while (low < high) {
            const size_t middle = (low + high) / 2;
            if (packed[middle * stride + row / 8] >> row % 8 & 1)
                low = middle + 1;
            else
                high = middle;
        }
        ((Index *)PyBytes_AS_STRING(ranks))[row] = (Index)low;
    }
    return ranks;
}

/* Read a list of (weight, packed rows). Returns their number, or -1. */
static int read_layers(PyObject *list, Py_ssize_t column_size, Layer *layers) {
    if (PyList_GET_SIZE(list) > MOST_LAYERS) return -1;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        long long weight;
        Py_ssize_t size;
        if (!PyArg_ParseTuple(PyList_GET_ITEM(list, i), "Ly#", &weight, &layers[i].rows, &size) ||
            size != column_size || weight <= 0)
            return -1;
        layers[i].weight = weight;
    }
    return (int)PyList_GET_SIZE(list);
}

PyObject *py_search(PyObject *Py_UNUSED(module), PyObject *args) {
    const unsigned char *packed;
    Py_ssize_t size;
    PyObject *positives, *negatives;
    int columns, max_size, path;
    if (!PyArg_ParseTuple(args, "y#iO!O!ii", &packed, &size, &columns, &PyList_Type, &positives,
                          &PyList_Type, &negatives, &max_size, &path))
        return NULL;
    if (!available_path(path)) return refuse("this processor has no such path");
    if (columns <= 0 || size / 8 % columns) return refuse("the columns differ in size");
    Layer positive[MOST_LAYERS], negative[MOST_LAYERS], *const layers[2] = {positive, negative};
    const int counts[2] = {read_layers(positives, size / columns, positive),
                           read_layers(negatives, size / columns, negative)};
    if (counts[0] < 0 || counts[1] < 0) return refuse("the layers do not fit the columns");
    Table *table = table_new(available_path(path), packed, (size_t)(size / 8 / columns), columns,
                             layers, counts);
    return wrap_searcher(table ? search_new(table, max_size) : NULL);
}

/* A chain as it arrives: (variables, rows or None, ranks or None), each packed in 32 bits. */
typedef struct {
    const int *variables;
    const Index *rows, *ranks;
    Index length, count;
} ChainArgument;

static bool read_chain(PyObject *item, Index rows, ChainArgument *chain) {
    Py_ssize_t length, row_size, rank_size;
    if (!PyArg_ParseTuple(item, "y#z#z#", &chain->variables, &length, &chain->rows, &row_size,
                          &chain->ranks, &rank_size))
        return false;
    chain->length = (Index)((size_t)length / sizeof(int));
    chain->count = (Index)((size_t)(chain->rows ? row_size : rank_size) / sizeof(Index));
    if (!chain->rows) return chain->count == rows;
    for (Index i = 0; i < chain->count; i++)
        if (chain->rows[i] >= rows) return false;
    return !chain->ranks;
}

/* NULL raises. */
static Slabs *read_slabs(const Weight *weights, Py_ssize_t size, PyObject *chains) {
    const Index rows = (Index)((size_t)size / sizeof(Weight));
    const Index count = (Index)PyList_GET_SIZE(chains);
    ChainArgument chain;
    size_t entries = 0;
    for (Index c = 0; c < count; c++) {
        if (!read_chain(PyList_GET_ITEM(chains, c), rows, &chain))
            return refuse("a chain does not fit the rows");
        for (Index i = 0; i < chain.count; i++)
            entries += !chain.ranks || chain.ranks[i] < chain.length;
    }
    Slabs *slabs = entries <= INT32_MAX ? slabs_new(weights, rows, count, entries) : NULL;
    if (!slabs) return (void *)PyErr_NoMemory();
    for (Index c = 0; c < count; c++) {
        read_chain(PyList_GET_ITEM(chains, c), rows, &chain);
        const bool added = slabs_add_chain(slabs, chain.variables, chain.length, chain.rows,
                                           chain.ranks, chain.count);
        if (!added || PyErr_CheckSignals() < 0) {
            slabs_release(slabs);
            return added ? NULL : (void *)PyErr_NoMemory();
        }
    }
    return slabs;
}

PyObject *py_sweep(PyObject *Py_UNUSED(module), PyObject *args) {
    const Weight *weights;
    Py_ssize_t size;
    PyObject *chains;
    int max_size;
    if (!PyArg_ParseTuple(args, "y#O!i", &weights, &size, &PyList_Type, &chains, &max_size))
        return NULL;
    Slabs *slabs = read_slabs(weights, size, chains);
    if (!slabs) return NULL;
    slabs_finish(slabs);
    return wrap_searcher(sweep_new(slabs, max_size));
}

static void drop_grid(PyObject *capsule) { grid_release(PyCapsule_GetPointer(capsule, "grid")); }

PyObject *py_grid(PyObject *Py_UNUSED(module), PyObject *args) {
    const Weight *weights;
    Py_ssize_t size;
    PyObject *chains;
    int path;
    if (!PyArg_ParseTuple(args, "y#O!i", &weights, &size, &PyList_Type, &chains, &path))
        return NULL;
    if (!available_path(path)) return refuse("this processor has no such path");
    Slabs *slabs = read_slabs(weights, size, chains);
    if (!slabs) return NULL;
    Grid *grid = grid_new(available_path(path), slabs);
    if (!grid) return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(grid, "grid", drop_grid);
    if (!capsule) grid_release(grid);
    return capsule;
}

static int read_grid(PyObject *capsule, void *grid) {
    return (*(Grid **)grid = PyCapsule_GetPointer(capsule, "grid")) != NULL;
}

PyObject *py_bands(PyObject *Py_UNUSED(module), PyObject *args) {
    Grid *grid;
    int max_size;
    if (!PyArg_ParseTuple(args, "O&i", read_grid, &grid, &max_size)) return NULL;
    return wrap_searcher(bands_new(grid, max_size < 0 ? INT_MAX : max_size));
}

PyObject *py_local(PyObject *Py_UNUSED(module), PyObject *args) {
    Grid *grid;
    int max_size;
    if (!PyArg_ParseTuple(args, "O&i", read_grid, &grid, &max_size)) return NULL;
    return wrap_searcher(local_new(grid, max_size, 0));
}

static PyObject *search_graph(PyObject *args, Searcher *(*start)(int, const uint32_t *, size_t)) {
    const uint32_t *ends;
    Py_ssize_t size;
    int vertices;
    if (!PyArg_ParseTuple(args, "iy#", &vertices, &ends, &size)) return NULL;
    const size_t edges = (size_t)size / (2 * sizeof *ends);
    if (vertices < 0) return refuse("the number of vertices is negative");
    for (size_t i = 0; i < 2 * edges; i++)
        if (ends[i] >= (uint32_t)vertices || ends[i] == ends[i ^ 1])
            return refuse("an edge does not join two of the vertices");
    return wrap_searcher(start(vertices, ends, edges));
}

PyObject *py_clique(PyObject *Py_UNUSED(module), PyObject *args) {
    return search_graph(args, clique_new);
}

PyObject *py_tabu(PyObject *Py_UNUSED(module), PyObject *args) {
    return search_graph(args, tabu_new);
}
