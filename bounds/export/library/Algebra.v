(* A checker of certificates. A certificate builds a polynomial from hypotheses, squares and
   constants, in a way that shows which signs it may have. *)

Definition rational (q : Q) : R := match Qden q with 1%positive => IZR (Qnum q) | _ => Q2R q end.

Lemma rational_is q : rational q = Q2R q.
Proof. destruct q as [n []]; unfold rational, Q2R; simpl; lra. Qed.

Definition polynomial := PExpr Q.
Definition At (i : positive) : polynomial := PEX Q i.
Definition Num (n : Z) (d : positive) : polynomial := PEc (n # d).
Definition Add (a b : polynomial) : polynomial := PEadd a b.
Definition Sub (a b : polynomial) : polynomial := PEsub a b.
Definition Mul (a b : polynomial) : polynomial := PEmul a b.
Definition Opp (a : polynomial) : polynomial := PEopp a.
Definition Pow (a : polynomial) (n : N) : polynomial := PEpow a n.

Definition value : list R -> polynomial -> R :=
  PEeval 0 1 Rplus Rmult Rminus Ropp rational (fun n : N => n) (fun a n => a ^ IZR (Z.of_N n)).

Definition expanded : polynomial -> Pol Q := norm_aux 0%Q 1%Q Qplus' Qmult' Qminus' Qopp Qeq_bool.

Definition same (a b : polynomial) : bool := Peq Qeq_bool (expanded a) (expanded b).

Lemma rational_morphism :
  ring_morph 0 1 Rplus Rmult Rminus Ropp eq 0%Q 1%Q Qplus' Qmult' Qminus' Qopp Qeq_bool rational.
Proof.
  split; try reflexivity; intros; rewrite !rational_is.
  - rewrite <- Q2R_plus; apply Qeq_eqR, Qred_correct.
  - rewrite <- Q2R_minus; apply Qeq_eqR, Qred_correct.
  - rewrite <- Q2R_mult; apply Qeq_eqR, Qred_correct.
  - apply Q2R_opp.
  - now apply Qeq_eqR, Qeq_bool_eq.
Qed.

Lemma same_value atoms a b : same a b = true -> value atoms a = value atoms b.
Proof.
  pose proof (Eq_ext Rplus Rmult Ropp) as E.
  pose proof (Rth_ARth (Eqsth R) E RTheory) as A.
  assert (P : power_theory 1 Rmult eq (fun n : N => n) (fun a n => a ^ IZR (Z.of_N n))).
  { split; intros r n; rewrite <- (rpow_pow_N R_power_theory), <- power_natural, INR_IZR_INZ.
    now rewrite N_nat_Z. }
  intros H; unfold value; rewrite !(norm_aux_spec (Eqsth R) E A rational_morphism P).
  now apply (Peq_ok (Eqsth R) E rational_morphism).
Qed.

(* Whether a number may be negative, zero and positive. *)
Inductive signs := Signs (negative zero positive : bool).

Definition has (s : signs) (x : R) : Prop :=
  let (n, z, p) := s in x < 0 /\ n = true \/ x = 0 /\ z = true \/ x > 0 /\ p = true.

Definition signs_of (op : comparison) : signs :=
  match op with
  | Below => Signs true false false | AtMost => Signs true true false
  | Equal => Signs false true false | Unequal => Signs true false true
  | AtLeast => Signs false true true | Above => Signs false false true
  end.

Lemma has_signs_of op a b : has (signs_of op) (a - b) <-> compares op a b.
Proof.
  assert (T : forall A, A /\ true = true <-> A) by tauto.
  assert (F : forall A, A /\ false = true <-> 0 < 0) by (split; [now intros []|lra]).
  destruct op; simpl; rewrite ?T, ?F; lra.
Qed.

Definition signs_plus '(Signs n z p) '(Signs n' z' p') : signs :=
  Signs (n && (n' || z' || p') || n' && (n || z || p)) (z && z' || n && p' || p && n')
        (p && (n' || z' || p') || p' && (n || z || p)).

Definition signs_times '(Signs n z p) '(Signs n' z' p') : signs :=
  Signs (n && p' || p && n') (z && (n' || z' || p') || z' && (n || z || p)) (n && n' || p && p').

Definition signs_both '(Signs n z p) '(Signs n' z' p') : signs :=
  Signs (n && n') (z && z') (p && p').

Definition within '(Signs n z p) '(Signs n' z' p') : bool :=
  implb n n' && implb z z' && implb p p'.

Lemma has_by_cases (n z p : bool) x :
  (x < 0 -> n = true) -> (x = 0 -> z = true) -> (x > 0 -> p = true) -> has (Signs n z p) x.
Proof. simpl; destruct (Rtotal_order x 0) as [|[|]]; tauto. Qed.

Lemma has_operations s t x y : has s x -> has t y ->
  has (signs_plus s t) (x + y) /\ has (signs_times s t) (x * y).
Proof.
  destruct s, t; intros [[X ->]|[[X ->]|[X ->]]] [[Y ->]|[[Y ->]|[Y ->]]].
  all: split; apply has_by_cases; intros; simpl; rewrite ?orb_true_r; auto; exfalso; nra.
Qed.

Lemma has_both s t x : has s x -> has t x -> has (signs_both s t) x.
Proof.
  destruct s, t; intros [[X ->]|[[X ->]|[X ->]]] [[Y ->]|[[Y ->]|[Y ->]]]; simpl; auto; lra.
Qed.

Lemma has_within s t x : within s t = true -> has s x -> has t x.
Proof.
  destruct s, t; simpl; rewrite !andb_true_iff; intros [[] ?] [[X ->]|[[X ->]|[X ->]]]; auto.
Qed.

Inductive claim := Claim (op : comparison) (a b : polynomial).

Definition holds atoms '(Claim op a b) : Prop := compares op (value atoms a) (value atoms b).

Inductive certificate :=
| Given (position : nat)            (* the difference of the sides of a hypothesis *)
| Constant (n : Z) (d : positive)
| Any (a : polynomial)
| Square (a : polynomial)
| Plus (c d : certificate)
| Times (c d : certificate)
| Both (c d : certificate)          (* two certificates of one polynomial *)
| Cancel (a : polynomial) (c d : certificate).  (* a is 0, as c is not, and d = c*a is *)

(* The polynomial that a certificate builds, and its signs. *)
Fixpoint built (given : list claim) (c : certificate) : polynomial * signs :=
  let unknown := Signs true true true in
  match c with
  | Given i =>
      let (op, a, b) := List.nth i given (Claim Equal PEO PEO) in (Sub a b, signs_of op)
  | Constant n d =>
      (Num n d, signs_of (match n with Z0 => Equal | Zpos _ => Above | Zneg _ => Below end))
  | Any a => (a, unknown)
  | Square a => (Mul a a, signs_of AtLeast)
  | Plus c d =>
      let (a, s) := built given c in let (b, t) := built given d in (Add a b, signs_plus s t)
  | Times c d =>
      let (a, s) := built given c in let (b, t) := built given d in (Mul a b, signs_times s t)
  | Both c d =>
      let (a, s) := built given c in let (b, t) := built given d in
      (a, if same a b then signs_both s t else s)
  | Cancel a c d =>
      let (m, s) := built given c in let (b, t) := built given d in
      (a, if within s (signs_of Unequal) && within t (signs_of Equal) && same (Mul m a) b
          then signs_of Equal else unknown)
  end.

Lemma built_has atoms given c : Forall (holds atoms) given ->
  has (snd (built given c)) (value atoms (fst (built given c))).
Proof.
  assert (Z : forall op x, has (signs_of op) x <-> compares op x 0).
  { intros; now rewrite <- has_signs_of, Rminus_0_r. }
  assert (U : forall x, has (Signs true true true) x) by (intros; now apply has_by_cases).
  intros G; induction c; cbn [built];
    try (destruct (built given c1) as [a1 s1], (built given c2) as [a2 s2]); cbn [fst snd] in *.
  - assert (H : holds atoms (List.nth position given (Claim Equal PEO PEO))).
    { destruct (nth_in_or_default position given (Claim Equal PEO PEO)) as [I| ->];
        [now apply (proj1 (Forall_forall _ _) G)|reflexivity]. }
    destruct List.nth; now apply has_signs_of.
  - apply Z; change (value atoms (Num n d)) with (rational (n # d)).
    rewrite rational_is, <- RMicromega.Q2R_0.
    destruct n; [apply Qeq_eqR|apply Qlt_Rlt..]; reflexivity.
  - apply U.
  - apply Z, Rle_ge, Rle_0_sqr.
  - now apply has_operations.
  - now apply has_operations.
  - destruct same eqn:E; auto; apply has_both; auto; now rewrite (same_value atoms _ _ E).
  - destruct andb eqn:E; auto; rewrite !andb_true_iff in E; destruct E as [[M B] E].
    apply (has_within _ _ _ M), Z in IHc1; apply (has_within _ _ _ B), Z in IHc2.
    rewrite <- (same_value atoms _ _ E) in IHc2; apply Z; now destruct (Rmult_integral _ _ IHc2).
Qed.

(* A certificate with no sign at all shows that the hypotheses cannot hold. *)
Definition accepts given '(Claim op a b) c : bool :=
  let (p, s) := built given c in
  if within s (Signs false false false) then true else within s (signs_of op) && same p (Sub a b).

Theorem algebra atoms given goal c : accepts given goal c = true ->
  fold_right (fun h rest => holds atoms h -> rest) (holds atoms goal) given.
Proof.
  intros A; assert (H : Forall (holds atoms) given -> holds atoms goal).
  { intros G; apply (built_has _ _ c) in G; destruct goal as [op a b]; simpl in A.
    destruct built as [p s], (within s (Signs false false false)) eqn:E.
    - now destruct (has_within _ _ _ E G) as [[]|[[]|[]]].
    - apply andb_prop in A as [W S]; apply has_signs_of, (has_within _ _ _ W).
      now rewrite <- (same_value atoms _ _ S : _ = value atoms a - value atoms b). }
  clear A; induction given; simpl; auto.
Qed.

(* Applies a lemma whose premise is a computation. Coq runs that when it checks the proof. *)
Ltac computed lemma :=
  let proof := constr:(lemma ltac:(vm_cast_no_check (eq_refl true))) in exact_no_check proof.

(* A number below exp(x): 1 + x/2^n, squared n times and rounded down to a multiple of 1/unit. *)
Fixpoint under_exp (n : nat) (unit : positive) (x : Q) : Q :=
  let y := match n with
           | O => (1 + x)%Q
           | S n => let root := under_exp n unit (x * (1 # 2)) in (root * root)%Q
           end in
  Z.max 0 (Qnum y * Zpos unit / Zpos (Qden y)) # unit.

Lemma under_exp_is n unit x : 0 <= Q2R (under_exp n unit x) <= exp (Q2R x).
Proof.
  assert (D : forall y z, Q2R y <= exp z ->
            0 <= Q2R (Z.max 0 (Qnum y * Zpos unit / Zpos (Qden y)) # unit) <= exp z).
  { intros y z H; pose proof (exp_pos z); apply Z.max_case_strong; intros M.
    - unfold Q2R; simpl; lra.
    - split; [rewrite <- RMicromega.Q2R_0|apply Rle_trans with (2 := H)]; apply Qle_Rle.
      + unfold Qle; simpl; lia.
      + unfold Qle; simpl; rewrite Z.mul_comm; now apply Z.mul_div_le. }
  revert x; induction n; intros x; apply D.
  - rewrite Q2R_plus, RMicromega.Q2R_1; apply exp_tangent.
  - specialize (IHn (x * (1 # 2))%Q); rewrite Q2R_mult in *.
    replace (Q2R x) with (Q2R x * Q2R (1 # 2) + Q2R x * Q2R (1 # 2)) by lra.
    rewrite exp_plus; now apply Rmult_le_compat.
Qed.

Lemma exp_at_least n unit x c :
  Qle_bool c (under_exp n unit x) = true -> rational c <= exp (rational x).
Proof.
  intros H; apply Qle_bool_iff, Qle_Rle in H; rewrite !rational_is.
  pose proof (under_exp_is n unit x); lra.
Qed.

Lemma exp_at_most n unit x c :
  Qle_bool 1 (c * under_exp n unit (- x)) = true -> exp (rational x) <= rational c.
Proof.
  intros H; apply Qle_bool_iff, Qle_Rle in H; rewrite Q2R_mult, RMicromega.Q2R_1 in H.
  destruct (under_exp_is n unit (- x)) as [L U]; rewrite Q2R_opp in U; rewrite !rational_is.
  assert (E : exp (Q2R x) * exp (- Q2R x) = 1) by now rewrite <- exp_plus, Rplus_opp_r, exp_0.
  assert (0 < Q2R c) by nra; apply (Rmult_le_reg_r (exp (- Q2R x))); [apply exp_pos|nra].
Qed.
