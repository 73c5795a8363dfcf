/* The searches for an "or" of conjunctions, as Python sees them. Each releases the GIL. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "exact.h"
#include "local.h"

enum { MOST_TERMS = 1000 };

static PyObject *refuse(const char *message) {
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_ValueError, message);
    return NULL;
}

/* Append a new reference to a list. On failure the list is released, and NULL returned. */
static PyObject *appended(PyObject *list, PyObject *item) {
    if (!list || !item || PyList_Append(list, item)) Py_CLEAR(list);
    Py_XDECREF(item);
    return list;
}

static void release_landscape(PyObject *capsule) {
    landscape_free(PyCapsule_GetPointer(capsule, "landscape"));
}

static bool read_chain(PyObject *chain, size_t rows, const uint32_t **ranks, uint32_t *length) {
    PyObject *bytes;
    int given;
    if (!PyArg_Parse(chain, "(Si)", &bytes, &given) || given < 0) return false;
    if ((size_t)PyBytes_GET_SIZE(bytes) != rows * sizeof **ranks) return false;
    *ranks = (const uint32_t *)PyBytes_AS_STRING(bytes);
    *length = (uint32_t)given;
    for (size_t row = 0; row < rows; row++)
        if ((*ranks)[row] > *length) return false;
    return true;
}

static PyObject *new_landscape(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *gains, *packed;
    Py_ssize_t gain_bytes, packed_bytes;
    PyObject *chains;
    int plain;
    if (!PyArg_ParseTuple(arguments, "y#O!iy#", &gains, &gain_bytes, &PyTuple_Type, &chains, &plain,
                          &packed, &packed_bytes))
        return NULL;
    const size_t rows = (size_t)gain_bytes / sizeof(double);
    const int count = (int)PyTuple_GET_SIZE(chains);
    const uint32_t **ranks = allocate(count, sizeof *ranks);
    uint32_t *lengths = allocate(count, sizeof *lengths);
    bool fits = plain >= 0 && (size_t)packed_bytes == (rows + 63) / 64 * 8 * plain;
    for (int chain = 0; fits && ranks && lengths && chain < count; chain++)
        fits = read_chain(PyTuple_GET_ITEM(chains, chain), rows, ranks + chain, lengths + chain);
    Landscape *land = NULL;
    if (fits && ranks && lengths) {
        Py_BEGIN_ALLOW_THREADS;
        land = landscape_new(rows, (const double *)gains, count, ranks, lengths, plain,
                             (const uint8_t *)packed);
        Py_END_ALLOW_THREADS;
    }
    free(ranks);
    free(lengths);
    if (!fits) return refuse("the columns do not fit the rows");
    if (!land) return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(land, "landscape", release_landscape);
    if (!capsule) landscape_free(land);
    return capsule;
}

static bool read_rule(PyObject *terms, const Landscape *land, Rule *rule) {
    if (PyList_GET_SIZE(terms) > rule->terms) return false;
    for (int index = 0; index < rule->terms; index++) {
        rule->sizes[index] = -1;
        if (index >= PyList_GET_SIZE(terms)) continue;
        PyObject *term = PyList_GET_ITEM(terms, index);
        if (!PyList_Check(term) || PyList_GET_SIZE(term) > rule->size) return false;
        rule->sizes[index] = (int)PyList_GET_SIZE(term);
        for (int slot = 0; slot < rule->sizes[index]; slot++) {
            Condition *into = rule->conditions + (size_t)index * rule->size + slot;
            if (!PyArg_Parse(PyList_GET_ITEM(term, slot), "(ii)", &into->axis, &into->level) ||
                into->axis < 0 || into->axis >= land->axis_count || into->level < 0)
                return false;
        }
    }
    return true;
}

static PyObject *written_rule(const Rule *rule) {
    PyObject *terms = PyList_New(0);
    for (int index = 0; index < rule->terms; index++) {
        if (rule->sizes[index] < 0) continue;
        const Condition *conditions = rule->conditions + (size_t)index * rule->size;
        PyObject *term = PyList_New(0);
        for (int slot = 0; slot < rule->sizes[index]; slot++)
            term = appended(term, Py_BuildValue("ii", conditions[slot].axis, conditions[slot].level));
        terms = appended(terms, term);
    }
    return terms;
}

static PyObject *improve_rule(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule, *start, *result = NULL;
    Rule rule;
    unsigned long long seed;
    long long work, rounds;
    if (!PyArg_ParseTuple(arguments, "OO!iiKLL", &capsule, &PyList_Type, &start, &rule.terms,
                          &rule.size, &seed, &work, &rounds))
        return NULL;
    const Landscape *land = PyCapsule_GetPointer(capsule, "landscape");
    if (!land || rule.terms < 0 || rule.terms > MOST_TERMS || rule.size < 0)
        return refuse("the shape is out of range");
    rule.sizes = allocate(rule.terms, sizeof *rule.sizes);
    rule.conditions = allocate((size_t)rule.terms * rule.size, sizeof *rule.conditions);
    bool done = rule.sizes && rule.conditions;
    if (done && !read_rule(start, land, &rule)) {
        refuse("the rule does not fit its shape");
    } else {
        Py_BEGIN_ALLOW_THREADS;
        done = done && improve(land, &rule, seed, work, rounds);
        Py_END_ALLOW_THREADS;
        result = done ? written_rule(&rule) : PyErr_NoMemory();
    }
    free(rule.sizes);
    free(rule.conditions);
    return result;
}

static void free_exact(Exact *search) {
    if (search) exact_free(search);
    free(search);
}

static void release_exact(PyObject *capsule) { free_exact(PyCapsule_GetPointer(capsule, "exact")); }

static bool read_layer(PyObject *given, size_t bytes, Layer *layer) {
    PyObject *rows;
    long long weight;
    if (!PyArg_Parse(given, "(LS)", &weight, &rows)) return false;
    *layer = (Layer){weight, (const uint8_t *)PyBytes_AS_STRING(rows)};
    return weight > 0 && (size_t)PyBytes_GET_SIZE(rows) == bytes;
}

static PyObject *new_exact(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *packed;
    Py_ssize_t rows, packed_bytes, most_bytes;
    PyObject *given;
    int variables, positive_layers, terms, size;
    if (!PyArg_ParseTuple(arguments, "niy#O!iiin", &rows, &variables, &packed, &packed_bytes,
                          &PyTuple_Type, &given, &positive_layers, &terms, &size, &most_bytes))
        return NULL;
    const size_t bytes = ((size_t)rows + 63) / 64 * 8;
    const int count = (int)PyTuple_GET_SIZE(given);
    Layer *layers = allocate(count, sizeof *layers);
    Exact *search = allocate(1, sizeof *search);
    bool fits = rows >= 0 && variables >= 0 && (size_t)packed_bytes == bytes * variables &&
                0 < terms && terms <= MOST_TERMS && most_bytes >= 0;
    for (int layer = 0; fits && layers && layer < count; layer++)
        fits = read_layer(PyTuple_GET_ITEM(given, layer), bytes, layers + layer);
    bool ready = fits && layers && search;
    Py_BEGIN_ALLOW_THREADS;
    ready = ready && terms_start(&search->list, (size_t)rows, variables, (const uint8_t *)packed,
                                 layers, positive_layers, count, size, (size_t)most_bytes);
    ready = ready && exact_start(search, terms);
    Py_END_ALLOW_THREADS;
    free(layers);
    PyObject *capsule = ready ? PyCapsule_New(search, "exact", release_exact) : NULL;
    if (capsule) return capsule;
    free_exact(search);
    return fits ? PyErr_NoMemory() : refuse("the columns or layers do not fit the rows");
}

static PyObject *advance(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule;
    long long target, work;
    if (!PyArg_ParseTuple(arguments, "OLL", &capsule, &target, &work)) return NULL;
    Exact *search = PyCapsule_GetPointer(capsule, "exact");
    if (!search) return NULL;
    Progress progress;
    Py_BEGIN_ALLOW_THREADS;
    progress = exact_advance(search, target, work);
    Py_END_ALLOW_THREADS;
    PyObject *terms = search->best_terms < 0 ? Py_NewRef(Py_None) : PyList_New(0);
    for (int index = 0; index < search->best_terms; index++) {
        PyObject *variables = PyList_New(0);
        const Term *list = search->list.terms;
        for (const Term *term = list + search->best[index]; term->size; term = list + term->parent)
            variables = appended(variables, PyLong_FromLong(term->variable));
        terms = appended(terms, variables);
    }
    return terms ? Py_BuildValue("iN", (int)progress, terms) : NULL;
}

static PyMethodDef functions[] = {
    {"landscape", new_landscape, METH_VARARGS,
     "landscape(gains, ((ranks, length), ...), plain, packed): a sample for `improve`."},
    {"improve", improve_rule, METH_VARARGS,
     "improve(landscape, rule, terms, size, seed, work, rounds): lists of (axis, level)."},
    {"exact", new_exact, METH_VARARGS,
     "exact(rows, variables, packed, ((weight, rows), ...), positive_layers, terms, size, bytes)"},
    {"advance", advance, METH_VARARGS,
     "advance(exact, target, work): 0 running, 1 finished or 2 too many terms; a rule or None."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_size = 0, .m_methods = functions};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModule_Create(&module); }
