(** Theorem 2: how many noisy examples a rule with the fewest disagreements needs. *)

From Coq Require Import Reals Lra List.
From NoisyPAC Require Import Numbers Sizes Rules Probability Tails Oracle.
Open Scope R_scope.

(** At Theorem 2's size, a deviation by half of the gap has probability at most delta/2N. *)
Lemma half_gap_is_rare N eps delta eta_b m :
  1 <= N -> 0 < eps -> 0 < delta -> eta_b < 1 / 2 -> m >= theorem_2_size N eps delta eta_b ->
  exp (- (2 * m * (eps * (1 - 2 * eta_b) / 2) ^ 2)) <= delta / (2 * N).
Proof.
  intros HN Heps Hdelta Heta Hm. apply exp_le_share; [lra .. |].
  apply Rge_le, div_le_mul in Hm; [lra |]. apply Rmult_lt_0_compat; apply pow_lt; lra.
Qed.

(** On m examples with noise eta, a rule with the fewest disagreements is
    eps or more from the target with probability at most delta. *)
Theorem theorem_2 :
  forall X (D : random X) (H : list (rule X)) target learn,
  forall eps delta eta eta_b m,
  distribution D -> In target H -> minimizes_disagreements H learn ->
  0 < eps < 1 -> 0 < delta < 1 -> 0 <= eta <= eta_b -> eta_b < 1 / 2 ->
  INR m >= theorem_2_size (INR (length H)) eps delta eta_b ->
  Pr (draws m (oracle D target eta))
     (fun s => distance D (learn s) target >= eps) <= delta.
Proof.
  intros X D H target learn eps delta eta eta_b m HD Htarget Hlearn Heps Hdelta Heta Hbound Hm.
  pose proof (class_size H target Htarget) as HN. set (N := INR (length H)) in *.
  assert (distribution (oracle D target eta)) as Horacle by (apply oracle_distribution; auto; lra).
  apply half_gap_is_rare in Hm; [| lra ..].
  set (half_gap := eps * (1 - 2 * eta_b) / 2) in *. set (midpoint := eta + half_gap).
  assert (0 <= half_gap) as Hgap by (unfold half_gap; nra).
  (* The target's rate of disagreement seldom rises to the midpoint. *)
  assert (Pr (draws m (oracle D target eta))
             (fun s => INR m * midpoint <= INR (disagreements target s)) <= delta / (2 * N)) as Hup.
  { apply Rle_trans with (2 := Hm), rate_too_high; [assumption .. |].
    rewrite chance_of_disagreement, distance_self by assumption. unfold midpoint. lra. }
  (* That of a bad rule seldom falls to it. *)
  assert (Pr (draws m (oracle D target eta))
             (fun s => exists h, In h H /\ distance D h target >= eps /\
                                 INR (disagreements h s) <= INR m * midpoint)
          <= delta / 2) as Hdown.
  { replace (delta / 2) with (N * (delta / (2 * N))) by (field; lra).
    apply union_bound; [auto | left; apply Rdiv_lt_0_compat; lra |]. intros h Hbad.
    apply Rle_trans with (2 := Hm), rate_too_low; [assumption .. |].
    rewrite chance_of_disagreement by assumption. unfold midpoint, half_gap. nra. }
  (* The learner fails only if one of the two happens. *)
  assert (delta / (2 * N) <= delta / 2) by (apply Rmult_le_compat_l, Rinv_le_contravar; lra).
  eapply Rle_trans; [| apply Rle_trans with (1 := Rplus_le_compat _ _ _ _ Hup Hdown); lra].
  apply union_of_two; [auto |]. intros s Hbad. destruct (Hlearn s) as [Hin Hleast].
  apply Hleast, le_INR in Htarget.
  destruct (Rle_lt_dec (INR m * midpoint) (INR (disagreements target s))); [now left | right].
  exists (learn s). repeat split; [assumption .. | lra].
Qed.

Example theorem_2_example :
  let m := round_up (theorem_2_size (INR 2) (1 / 2) (1 / 10) (1 / 4)) in
  Pr (draws m (oracle (coin (1 / 2)) never (1 / 5)))
     (fun s => distance (coin (1 / 2)) (fewest s) never >= 1 / 2) <= 1 / 10.
Proof.
  apply (theorem_2 _ _ two_rules) with (eta_b := 1 / 4);
    [exact fair_coin | exact never_is_a_rule | exact fewest_minimizes | lra .. |].
  apply Rle_ge, round_up_ge.
Qed.
