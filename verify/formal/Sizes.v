(** The sample sizes. This file is generated from the catalogue by sizes.py. *)

From Coq Require Import Reals.
From NoisyPAC Require Import Numbers.
Open Scope R_scope.

Definition theorem_1_size (N eps delta : R) : R :=
  ln (N / delta) / eps.

Definition theorem_2_size (N eps delta eta : R) : R :=
  2 * ln (2 * N / delta) / (eps ^ 2 * (1 - 2 * eta) ^ 2).

Definition chernoff_size (N eps delta eta : R) : R :=
  ln (N / delta) / (- ln (1 - eps * (1 - 2 * sqrt (eta * (1 - eta))))).

Definition corollary_size (N eps delta eta : R) : R :=
  2 * ln (N / delta) / (eps * (1 - 2 * eta) ^ 2).

Definition e_guess (r : R) : R :=
  1 / 2 - Rpower 2 (- (r + 1)).

Definition e_margin (r : R) : R :=
  Rpower 2 (- (r + 2)).

Definition e_round_size (N delta r : R) : R :=
  Rpower 2 (2 * r + 3) * ln (N * Rpower 2 (r + 2) / delta).

Definition e_rounds (eta : R) : R :=
  1 + ceil (log2 (1 / (1 - 2 * eta))).
