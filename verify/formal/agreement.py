"""Writes Coq files that compile only if Coq's definitions compute what our Python does."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

import networkx as nx
import numpy as np

from reductions.problems import VertexCover
from reductions.problems.gadgets import vertex_cover_to_minimum_disagreement as gadget
from verify.experiments.classes.finite import Table
from verify.experiments.classes.geometric import Thresholds
from verify.experiments.dimensions import teaching
from verify.experiments.exhaustive import labels_by_target
from verify.learners import greedy

MOST_VERTICES = 5
LONGEST_LINE = 16
_CASES_AT_A_TIME = 100

_REDUCTION = """\
From Coq Require Import List Bool ZArith.
From NoisyPAC Require Import Theorem4.
Import ListNotations.
Open Scope Z_scope.

(* A set is a number, whose bit v says whether it holds v. *)
Definition members (n : nat) (set : Z) := filter (fun v => Z.testbit set (Z.of_nat v)) (seq 0 n).
Definition bits (n : nat) (zeros : Z) :=
  map (fun v => negb (Z.testbit zeros (Z.of_nat v))) (seq 0 n).

Definition same_example (a b : list bool * bool) : {a = b} + {a <> b}.
Proof. repeat decide equality. Defined.

Inductive row := Row (zeros : Z) (label : bool) (copies : Z).
Inductive edge := Edge (u v : Z).
Inductive bound := Bound (k c : Z).

(* At each k, the reduction gives that c and these rows, on which the products have these F. *)
Definition agrees n edges bounds width rows values : bool :=
  let edges := map (fun '(Edge u v) => (Z.to_nat u, Z.to_nat v)) edges in
  let width := Z.to_nat width in
  let sigma :=
    flat_map (fun '(Row z l copies) => repeat (bits width z, l) (Z.to_nat copies)) rows in
  let products := map (fun set => members width (Z.of_nat set)) (seq 0 (2 ^ width)) in
  forallb (fun '(Bound k expected) =>
    let target := reduce (Z.to_nat n) edges k in
    (variables target =? width)%nat && (Z.of_nat (c target) =? expected) &&
    if list_eq_dec same_example (examples target) sigma then true else false) bounds &&
  if list_eq_dec Z.eq_dec (map (fun p => Z.of_nat (F p sigma)) products) values
  then true else false.
"""


def reduction() -> str:
    """Theorem 4's instance, and F of every product, on every small graph and at every k."""
    cases = [case for graph in _graphs() for case in _reduction_cases(graph)]
    starts = range(0, len(cases), _CASES_AT_A_TIME)
    groups = (_list(cases[start : start + _CASES_AT_A_TIME]) for start in starts)
    return _REDUCTION + "".join(_computes(f"forallb id {group} = true") for group in groups)


def _graphs() -> Iterator["nx.Graph[int]"]:
    for n in range(MOST_VERTICES + 1):
        pairs = list(combinations(range(n), 2))
        for chosen in range(2 ** len(pairs)):
            graph = nx.empty_graph(n)
            graph.add_edges_from(pairs[at] for at in _members(chosen))
            yield graph


def _reduction_cases(graph: "nx.Graph[int]") -> Iterator[str]:
    """One case for all the values of k that give the same examples."""
    bounds: dict[str, list[str]] = {}
    for k in range(-1, len(graph) + 2):
        target = gadget.reduce(VertexCover(graph, k))
        names = list(target.variables)
        rows = (
            f"Row {sum(1 << names.index(v) for v in zeros)} {str(label).lower()} {copies}"
            for zeros, label, copies in target.examples
        )
        products = ({names[at] for at in _members(chosen)} for chosen in range(2 ** len(names)))
        sample = f"{len(names)} {_list(rows)} {_list(map(target.disagreements, products))}"
        bounds.setdefault(sample, []).append(f"Bound ({k}) {target.c}")
    edges = _list(f"Edge {u} {v}" for u, v in graph.edges)
    return (f"agrees {len(graph)} {edges} {_list(ks)} {sample}" for sample, ks in bounds.items())


def greedy_labels() -> str:
    """The labels that greedy asks for, for each threshold on each short line."""
    counts = [labels_by_target(greedy.LEARNER, Thresholds(m)) for m in range(1, LONGEST_LINE + 1)]
    labels = "snd (interrogate (fun V => [first_best m V]) t (m + 1) (thresholds m))"
    table = f"map (fun m => map (fun t => {labels}) (thresholds m)) (seq 1 {LONGEST_LINE})"
    return (
        "From Coq Require Import List.\nFrom NoisyPAC Require Import Queries Greedy.\n"
        "Import ListNotations.\n" + _computes(f"{table} = {_list(map(_list, counts))}")
    )


def dimensions() -> str:
    """The teaching dimension and XTD of four singletons, where the two differ."""
    rules = Table(np.eye(4, dtype=bool))
    td, xtd = teaching.teaching_dimension(rules), teaching.extended_teaching_dimension(rules)
    return (
        "From NoisyPAC Require Import Teaching.\n"
        f"Check singletons_td : teaching_dimension singletons {td.size}.\n"
        f"Check singletons_xtd : extended_teaching_dimension singletons {xtd.size}.\n"
    )


AGREEMENTS: dict[str, Callable[[], str]] = {
    "Theorem4": reduction,
    "Greedy": greedy_labels,
    "Teaching": dimensions,
}
"""Each by the module that it is about."""


def _computes(equation: str) -> str:
    return f"Goal {equation}.\nProof. vm_compute. reflexivity. Qed.\n"


def _members(chosen: int) -> list[int]:
    return [at for at in range(chosen.bit_length()) if chosen >> at & 1]


def _list(items: Iterable[object]) -> str:
    return f"[{'; '.join(map(str, items))}]"
