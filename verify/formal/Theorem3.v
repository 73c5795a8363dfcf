(** Theorem 3: algorithm E finds a bound on the noise. *)

From Coq Require Import Reals Lra Lia List.
From NoisyPAC Require Import Numbers Sizes Rules Probability Tails Oracle.
Open Scope R_scope.

(** The examples that E draws in round r, for N rules. *)
Definition round_size (N : nat) (delta : R) (r : nat) : nat :=
  round_up (e_round_size (INR N) delta (INR r)).

(** E halts in round r if some rule's failure rate on the m examples is below guess - margin. *)
Definition halts {X} (H : list (rule X)) (r m : nat) (s : sample X) : bool :=
  existsb (fun h => if Rlt_dec (INR (disagreements h s) / INR m)
                               (e_guess (INR r) - e_margin (INR r))
                    then true else false) H.

(** Algorithm E from round r on, watched for so many rounds. It gives its output, or [None] if it
    is still running. It knows the class, delta and the oracle EX, and nothing of the noise. *)
Fixpoint algorithm_E {X} (H : list (rule X)) (delta : R) (EX : random (X * bool))
    (r rounds : nat) : random (option R) :=
  match rounds with
  | O => surely None
  | S later =>
      let m := round_size (length H) delta r in
      s <- draws m EX ;;
      if halts H r m s then surely (Some (e_guess (INR r)))
      else algorithm_E H delta EX (S r) later
  end.

(** * The schedule, in terms of 2^r *)

Lemma power_of_two r k : Rpower 2 (INR r + INR k) = 2 ^ r * 2 ^ k.
Proof. now rewrite Rpower_plus, !Rpower_pow by lra. Qed.

Lemma guess_value r : e_guess (INR r) = 1 / 2 - / 2 ^ r / 2.
Proof.
  unfold e_guess. rewrite Rpower_Ropp. replace (INR r + 1) with (INR r + INR 1) by (simpl; ring).
  rewrite power_of_two. field. apply pow_nonzero. lra.
Qed.

Lemma margin_value r : e_margin (INR r) = / 2 ^ r / 4.
Proof.
  unfold e_margin. rewrite Rpower_Ropp. replace (INR r + 2) with (INR r + INR 2) by (simpl; ring).
  rewrite power_of_two. field. apply pow_nonzero. lra.
Qed.

Lemma size_value N delta r :
  e_round_size N delta (INR r) = 8 * (2 ^ r) ^ 2 * ln (N * (2 ^ r * 4) / delta).
Proof.
  unfold e_round_size. replace (2 * INR r + 3) with (INR r + (INR r + INR 3)) by (simpl; ring).
  replace (INR r + 2) with (INR r + INR 2) by (simpl; ring).
  rewrite Rpower_plus, !power_of_two, Rpower_pow by lra. replace (2 ^ 2) with 4 by ring. ring.
Qed.

Lemma half_power_positive r : 0 < / 2 ^ r.
Proof. apply Rinv_0_lt_compat, pow_lt. lra. Qed.

(** A round is not empty, and a deviation of one margin gets its share of delta. *)
Lemma round_is_large N delta r : 1 <= INR N -> 0 < delta < 1 ->
  let m := INR (round_size N delta r) in
  0 < m /\ exp (- (2 * m * e_margin (INR r) ^ 2)) <= delta / (INR N * (2 ^ r * 4)).
Proof.
  intros HN Hdelta m. pose proof (round_up_ge _ : e_round_size (INR N) delta (INR r) <= m) as Hm.
  rewrite size_value in Hm. rewrite margin_value.
  assert (1 <= 2 ^ r) by (apply pow_R1_Rle; lra).
  assert (0 < ln (INR N * (2 ^ r * 4) / delta)) by (apply ln_ratio_positive; nra).
  assert (0 < 8 * (2 ^ r) ^ 2) by nra.
  split; [nra |]. apply exp_le_share; [nra | lra |].
  apply Rmult_le_reg_l with (8 * (2 ^ r) ^ 2); [assumption |].
  apply Rle_trans with (1 := Hm). right. field. lra.
Qed.

(** The bound on the rounds is a whole number, and by then 2^-r is within the slack of eta. *)
Lemma last_round eta : 0 <= eta < 1 / 2 ->
  exists earlier, INR (S earlier) = e_rounds eta /\ eta <= 1 / 2 - / 2 ^ S earlier.
Proof.
  intros Heta. set (x := 1 / (1 - 2 * eta)).
  assert (x * (1 - 2 * eta) = 1) by (unfold x; field; lra). assert (1 <= x) by nra.
  assert (0 < ln 2) by (apply ln_positive; lra).
  assert (0 <= ln x) by (rewrite <- ln_1; apply ln_le; lra).
  assert (0 <= log2 x) by (apply Rle_mult_inv_pos; assumption).
  exists (round_up (log2 x)). split.
  - rewrite S_INR, round_up_ceil by assumption. unfold e_rounds. fold x. ring.
  - pose proof (round_up_ge (log2 x)) as Hk. set (k := round_up (log2 x)) in *.
    assert (x <= 2 ^ k).
    { rewrite <- (exp_ln x), <- (exp_ln 2), exp_pow by lra. now apply exp_le, div_le_mul. }
    pose proof (half_power_positive k). assert (/ 2 ^ k * 2 ^ k = 1) by (field; lra).
    assert (/ 2 ^ k * x <= 1) by nra. cbn [pow]. rewrite Rinv_mult. nra.
Qed.

Lemma halts_spec {X} (H : list (rule X)) r m s : 0 < INR m ->
  halts H r m s = true <->
  exists h, In h H /\ INR (disagreements h s) < INR m * (e_guess (INR r) - e_margin (INR r)).
Proof.
  intros Hm. unfold halts. rewrite existsb_exists.
  assert (forall a, a = INR m * (a / INR m)) as Hrate by (intros; field; lra).
  split; intros (h & Hin & Hh); exists h; specialize (Hrate (INR (disagreements h s))).
  all: split; [assumption |]; destruct (Rlt_dec _ _); easy || nra.
Qed.

Section Rounds.
  Context {X : Type} (D : random X) (H : list (rule X)) (target : rule X) (delta eta : R).
  Hypotheses (HD : distribution D) (Htarget : In target H).
  Hypotheses (Hdelta : 0 < delta < 1) (Heta : 0 <= eta < 1 / 2).

  Let EX := oracle D target eta.
  Let size r := round_size (length H) delta r.
  Let wrong (output : option R) := ~ exists bound, output = Some bound /\ eta < bound < 1 / 2.

  Lemma EX_distribution : distribution EX.
  Proof. apply oracle_distribution; [assumption | lra]. Qed.

  Hint Resolve EX_distribution : core.

  Lemma E_distribution rounds r : distribution (algorithm_E H delta EX r rounds).
  Proof.
    revert r. induction rounds; intros r; simpl; [auto |].
    apply andthen_distribution; [auto |]. intros s. now destruct (halts _ _ _ s).
  Qed.

  (** No rule fails less often than eta, so E seldom halts while its guess is at most eta. *)
  Lemma halting_early r : e_guess (INR r) <= eta ->
    Pr (draws (size r) EX) (fun s => halts H r (size r) s = true) <= delta * / 2 ^ r / 4.
  Proof.
    intros Hearly. pose proof (class_size H target Htarget) as HN.
    destruct (round_is_large (length H) delta r HN Hdelta) as [Hm Hshare].
    pose proof (half_power_positive r). assert (0 < 2 ^ r) by (apply pow_lt; lra).
    eapply Rle_trans.
    { apply Pr_le with (Q := fun s => exists h, In h H /\ True /\
        INR (disagreements h s) <= INR (size r) * (e_guess (INR r) - e_margin (INR r))); [auto |].
      intros s (h & Hin & Hlow)%halts_spec; [| assumption]. exists h. auto with real. }
    replace (delta * / 2 ^ r / 4) with (INR (length H) * (delta / (INR (length H) * (2 ^ r * 4))))
      by (field; lra).
    apply union_bound; [auto | left; apply Rdiv_lt_0_compat; nra |]. intros h _.
    apply Rle_trans with (2 := Hshare), rate_too_low; [auto | rewrite margin_value; lra |].
    unfold EX. rewrite chance_of_disagreement by assumption.
    assert (0 <= distance D h target) by now apply Pr_range. nra.
  Qed.

  (** Once the test stands a whole margin above eta, the target seldom fails it. *)
  Lemma halting_late r : eta <= 1 / 2 - / 2 ^ r ->
    Pr (draws (size r) EX) (fun s => halts H r (size r) s <> true) <= delta * / 2 ^ r / 4.
  Proof.
    intros Hlate. pose proof (class_size H target Htarget) as HN.
    destruct (round_is_large (length H) delta r HN Hdelta) as [Hm Hshare].
    pose proof (half_power_positive r). assert (0 < 2 ^ r) by (apply pow_lt; lra).
    eapply Rle_trans.
    { apply Pr_le with (Q := fun s =>
        INR (size r) * (e_guess (INR r) - e_margin (INR r)) <= INR (disagreements target s));
        [auto |].
      intros s Hrunning. apply Rnot_lt_le. contradict Hrunning. apply halts_spec; eauto. }
    apply Rle_trans with (delta / (INR (length H) * (2 ^ r * 4))).
    - apply Rle_trans with (2 := Hshare), rate_too_high; [auto | rewrite margin_value; lra |].
      unfold EX. rewrite chance_of_disagreement, distance_self, guess_value, margin_value; auto.
      lra.
    - replace (delta * / 2 ^ r / 4) with (delta / (2 ^ r * 4)) by (field; lra).
      apply Rmult_le_compat_l, Rinv_le_contravar; nra.
  Qed.

  (** E goes wrong by halting now with too low a guess, or by going wrong later. *)
  Lemma one_round r later :
    let halting := Pr (draws (size r) EX) (fun s => halts H r (size r) s = true) in
    Pr (algorithm_E H delta EX r (S later)) wrong =
    halting * indicator (e_guess (INR r) <= eta)
      + (1 - halting) * Pr (algorithm_E H delta EX (S r) later) wrong.
  Proof.
    intros halting. unfold Pr at 1. cbn [algorithm_E]. rewrite expect_andthen. fold (size r).
    rewrite (expect_two_values _ (fun s => halts H r (size r) s = true)
      (Pr (algorithm_E H delta EX (S r) later) wrong) (indicator (e_guess (INR r) <= eta)));
      [unfold halting; ring | auto |].
    intros s. rewrite indicator_bool. destruct (halts H r (size r) s); [| unfold Pr; ring].
    assert (wrong (Some (e_guess (INR r))) <-> e_guess (INR r) <= eta).
    { pose proof (half_power_positive r). pose proof (guess_value r). split.
      - intros Hwrong. apply Rnot_lt_le. intros Habove. apply Hwrong. eexists. split; [easy | lra].
      - intros Hlow (bound & [= <-] & Hbound). lra. }
    rewrite expect_surely. by_cases; lra || tauto.
  Qed.

  (** The shares of the rounds from r on form a geometric series. *)
  Lemma rounds_from later r : eta <= 1 / 2 - / 2 ^ (later + r) ->
    Pr (algorithm_E H delta EX r (S later)) wrong <= delta * / 2 ^ r / 2.
  Proof.
    revert r. induction later as [| later IH]; intros r Hlast; rewrite one_round.
    all: pose proof (half_power_positive r).
    all: pose proof (Pr_range (draws (size r) EX) ltac:(auto)
                              (fun s => halts H r (size r) s = true)).
    - pose proof (halting_late r Hlast) as Hlate. rewrite Pr_not in Hlate by auto.
      pose proof (Pr_range _ (E_distribution 0 (S r)) wrong). pose proof (guess_value r).
      simpl plus in Hlast. by_cases; nra.
    - rewrite Nat.add_succ_comm in Hlast. apply IH in Hlast. cbn [pow] in Hlast.
      rewrite Rinv_mult in Hlast. pose proof (Pr_range _ (E_distribution (S later) (S r)) wrong).
      pose proof (halting_early r) as Hearly.
      by_cases; [specialize (Hearly ltac:(assumption)) | clear Hearly]; nra.
  Qed.
End Rounds.

(** With probability above 1 - delta, E halts within e_rounds rounds, and
    outputs a bound strictly between eta and 1/2. *)
Theorem theorem_3 :
  forall X (D : random X) (H : list (rule X)) target delta eta,
  distribution D -> In target H -> 0 < delta < 1 -> 0 <= eta < 1 / 2 ->
  exists rounds, INR rounds = e_rounds eta /\
    Pr (algorithm_E H delta (oracle D target eta) 1 rounds)
       (fun output => exists b, output = Some b /\ eta < b < 1 / 2)
    > 1 - delta.
Proof.
  intros X D H target delta eta HD Htarget Hdelta Heta.
  destruct (last_round eta Heta) as (earlier & Hrounds & Hlast).
  exists (S earlier). split; [assumption |]. rewrite <- Nat.add_1_r in Hlast.
  pose proof (rounds_from D H target delta eta HD Htarget Hdelta Heta earlier 1 Hlast) as Hwrong.
  rewrite Pr_not in Hwrong by now apply E_distribution. lra.
Qed.

Example theorem_3_example :
  exists rounds, INR rounds = e_rounds (1 / 5) /\
    Pr (algorithm_E two_rules (1 / 10) (oracle (coin (1 / 2)) never (1 / 5)) 1 rounds)
       (fun output => exists bound, output = Some bound /\ 1 / 5 < bound < 1 / 2)
    > 1 - 1 / 10.
Proof. apply theorem_3; [exact fair_coin | exact never_is_a_rule | lra ..]. Qed.
