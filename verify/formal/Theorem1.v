(** Theorem 1: how many examples a consistent rule needs when there is no noise. *)

From Coq Require Import Reals Lra List.
From NoisyPAC Require Import Numbers Sizes Rules Probability Oracle.
Open Scope R_scope.

Lemma power_le_exp x eps m : eps <= x <= 1 -> (1 - x) ^ m <= exp (- (INR m * eps)).
Proof.
  intros Hx. rewrite Ropp_mult_distr_r, <- exp_pow. apply pow_incr.
  pose proof (exp_ineq1_le (- eps)). lra.
Qed.

(** On m noiseless examples, a consistent learner is eps or more from the
    target with probability at most delta. *)
Theorem theorem_1 :
  forall X (D : random X) (H : list (rule X)) target learn,
  forall eps delta m,
  distribution D -> In target H -> consistent H learn ->
  0 < eps < 1 -> 0 < delta < 1 ->
  INR m >= theorem_1_size (INR (length H)) eps delta ->
  Pr (draws m (oracle D target 0))
     (fun s => distance D (learn s) target >= eps) <= delta.
Proof.
  intros X D H target learn eps delta m HD Htarget Hlearn Heps Hdelta Hm.
  pose proof (class_size H target Htarget) as HN. set (N := INR (length H)) in *.
  pose proof (noiseless_distribution D HD target) as Horacle.
  (* The learner fails only if some bad rule survives. *)
  eapply Rle_trans.
  { apply (target_survives D HD target m _
      (fun s => exists h, In h H /\ distance D h target >= eps /\ disagreements h s = O)).
    intros s Hs Hbad. exists (learn s). destruct (Hlearn s); eauto. }
  (* Each of the N rules does so with probability at most delta/N. *)
  replace delta with (N * (delta / N)) by (field; lra).
  apply union_bound; [auto | left; apply Rdiv_lt_0_compat; lra |]. intros h Hbad.
  rewrite chance_to_survive by assumption. eapply Rle_trans.
  - apply (power_le_exp _ eps). split; [lra | now apply Pr_range].
  - apply exp_le_share; [lra .. |]. apply div_le_mul; [lra | apply Rge_le, Hm].
Qed.

Example theorem_1_example :
  let m := round_up (theorem_1_size (INR 2) (1 / 2) (1 / 10)) in
  Pr (draws m (oracle (coin (1 / 2)) never 0))
     (fun s => distance (coin (1 / 2)) (fewest s) never >= 1 / 2) <= 1 / 10.
Proof.
  apply (theorem_1 _ _ two_rules _ _ _ _ _ fair_coin never_is_a_rule fewest_consistent); [lra .. |].
  apply Rle_ge, round_up_ge.
Qed.
