(** Theorem 4: the reduction from Vertex Cover to Minimum Disagreement. *)

From Coq Require Import List Arith ZArith Bool Lia.
From NoisyPAC Require Import Rules.
Import ListNotations.

(** A set of vertices, or of variables, among 0, ..., n - 1. *)
Definition subset (n : nat) (s : list nat) : Prop := NoDup s /\ forall v, In v s -> v < n.

(** The edges of a graph whose vertices are 0, ..., n - 1. *)
Definition graph (n : nat) (edges : list (nat * nat)) : Prop :=
  forall u v, In (u, v) edges -> u < n /\ v < n.

(** The set holds an end of every edge. *)
Definition covers (s : list nat) (edges : list (nat * nat)) : Prop :=
  forall u v, In (u, v) edges -> In u s \/ In v s.

(** An instance of Minimum Disagreement. An example is a bit for each variable, and a label. *)
Record instance : Type := {
  variables : nat;
  examples : list (list bool * bool);
  c : nat
}.

(** A product of variables is true where all of them are. *)
Definition product_value (product : list nat) (bits : list bool) : bool :=
  forallb (fun v => nth v bits false) product.

(** The number of examples whose label is not the product's value. *)
Definition F (product : list nat) (sigma : list (list bool * bool)) : nat :=
  count (fun '(bits, label) => xorb (product_value product bits) label) sigma.

Definition member (v : nat) (s : list nat) : bool := existsb (Nat.eqb v) s.

(** n bits that are 0 at these places, and only there. *)
Definition zero_at (n : nat) (places : list nat) : list bool :=
  map (fun v => negb (member v places)) (seq 0 n).

(** Each vertex gives a positive example that is 0 only there. Each edge gives n + 1 copies of a
    negative example that is 0 only at its ends. *)
Definition sample_of (n : nat) (edges : list (nat * nat)) : list (list bool * bool) :=
  map (fun v => (zero_at n [v], true)) (seq 0 n) ++
  flat_map (fun '(u, v) => repeat (zero_at n [u; v], false) (n + 1)) edges.

(** The reduction. A negative k goes to a fixed instance with no solution. *)
Definition reduce (n : nat) (edges : list (nat * nat)) (k : Z) : instance :=
  if (k <? 0)%Z
  then {| variables := 1; examples := [([true], true); ([true], false)]; c := 1 |}
  else {| variables := n; examples := sample_of n edges; c := min (Z.to_nat k) n + 1 |}.

Lemma member_spec v s : member v s = true <-> In v s.
Proof.
  unfold member. rewrite existsb_exists. split.
  - now intros (u & Hu & ->%Nat.eqb_eq).
  - exists v. now rewrite Nat.eqb_refl.
Qed.

Lemma zero_at_nth n places v : v < n -> nth v (zero_at n places) false = negb (member v places).
Proof.
  intros Hv. apply nth_error_nth. unfold zero_at.
  apply (map_nth_error (fun v => negb (member v places))).
  rewrite (nth_error_nth' _ 0), seq_nth by now rewrite ?seq_length. reflexivity.
Qed.

(** A product is true at such an example exactly when it uses none of the places. *)
Lemma product_at_zeros n s places : subset n s ->
  product_value s (zero_at n places) = forallb (fun v => negb (member v s)) places.
Proof.
  intros [_ Hrange]. apply eq_true_iff_eq. unfold product_value. rewrite !forallb_forall.
  split; intros H v Hv.
  - apply eq_true_not_negb. intros Hs%member_spec. specialize (H v Hs).
    apply member_spec in Hv. now rewrite zero_at_nth, Hv in H by auto.
  - rewrite zero_at_nth by auto. apply eq_true_not_negb. intros Hplace%member_spec%H.
    apply member_spec in Hv. now rewrite Hv in Hplace.
Qed.

Lemma subset_size n s : subset n s -> count (fun v => member v s) (seq 0 n) = length s.
Proof.
  intros [Hdistinct Hrange]. apply Nat.le_antisymm; apply NoDup_incl_length.
  - apply NoDup_filter, seq_NoDup.
  - now intros v [_ Hv%member_spec]%filter_In.
  - assumption.
  - intros v Hv. apply filter_In. rewrite member_spec, in_seq. specialize (Hrange v Hv).
    split; [lia | easy].
Qed.

Lemma subset_small n s : subset n s -> length s <= n.
Proof.
  intros Hs. pose proof (count_negb (fun v => member v s) (seq 0 n)) as H.
  rewrite subset_size, seq_length in H by assumption. lia.
Qed.

Lemma count_repeat {A} test (a : A) copies :
  count test (repeat a copies) = copies * Nat.b2n (test a).
Proof. induction copies as [| k IH]; [reflexivity |]. simpl repeat. now rewrite count_cons, IH. Qed.

Definition uncovered (s : list nat) (edges : list (nat * nat)) : nat :=
  count (fun '(u, v) => negb (member u s || member v s)) edges.

Lemma covers_spec s edges : covers s edges <-> uncovered s edges = 0.
Proof.
  unfold uncovered. rewrite count_zero. split.
  - intros H [u v] Hedge%H. now rewrite negb_false_iff, orb_true_iff, !member_spec.
  - intros H u v Hedge%H. now rewrite negb_false_iff, orb_true_iff, !member_spec in Hedge.
Qed.

(** The heart of the reduction: a variable costs 1, and an uncovered edge n + 1. *)
Lemma F_value n edges s : subset n s ->
  F s (sample_of n edges) = length s + (n + 1) * uncovered s edges.
Proof.
  intros Hs. unfold F, sample_of, uncovered. rewrite count_app. f_equal.
  - rewrite count_map, <- (subset_size n s Hs). unfold count. f_equal. apply filter_ext. intros v.
    rewrite product_at_zeros by assumption. simpl. now destruct (member v s).
  - induction edges as [| [u v] edges IH]; [easy |]. cbn [flat_map].
    rewrite count_app, count_cons, count_repeat, IH, product_at_zeros by assumption. cbn [forallb].
    destruct (member u s), (member v s); simpl; lia.
Qed.

(** The solutions on the two sides are the same sets. *)
Lemma same_solutions n edges k s : subset n s ->
  covers s edges /\ length s <= k <-> F s (sample_of n edges) < min k n + 1.
Proof.
  intros Hs. rewrite F_value, covers_spec by assumption. apply subset_small in Hs.
  destruct (uncovered s edges); lia.
Qed.

Lemma reduction_is_correct n edges k :
  let target := reduce n edges k in
  (exists cover, subset n cover /\ covers cover edges /\ (Z.of_nat (length cover) <= k)%Z) <->
  (exists product, subset (variables target) product /\ F product (examples target) < c target).
Proof.
  unfold reduce. destruct (Z.ltb_spec k 0); cbn [variables examples c]; split.
  - intros (s & _ & _ & Hsize). lia.
  - intros (s & _ & HF). unfold F in HF. rewrite !count_cons in HF.
    destruct (product_value s [true]); simpl in HF; lia.
  - intros (s & Hs & Hcover & Hsize). exists s. rewrite <- same_solutions by assumption.
    repeat split; try apply Hs; [assumption | lia].
  - intros (s & Hs & HF). apply same_solutions in HF as [Hcover Hsize]; [| assumption].
    exists s. repeat split; try apply Hs; [assumption | lia].
Qed.

Lemma sample_length n edges : length (sample_of n edges) = n + (n + 1) * length edges.
Proof.
  unfold sample_of. rewrite app_length, map_length, seq_length. f_equal.
  induction edges as [| [u v] edges IH]; [easy |]. cbn [flat_map length].
  rewrite app_length, repeat_length, IH. lia.
Qed.

Lemma sample_width n edges bits label : In (bits, label) (sample_of n edges) -> length bits = n.
Proof.
  intros [(v & H & _)%in_map_iff | ([u v] & _ & H%repeat_spec)%in_flat_map]%in_app_iff.
  all: inversion H; unfold zero_at; now rewrite map_length, seq_length.
Qed.

(** There is a cover of at most k vertices exactly when some product has F <
    c, and the instance has polynomial size. *)
Theorem theorem_4 :
  forall n edges k, graph n edges ->
  let target := reduce n edges k in
  ((exists cover, subset n cover /\ covers cover edges /\
                  (Z.of_nat (length cover) <= k)%Z) <->
   (exists product, subset (variables target) product /\
                    F product (examples target) < c target))
  /\ variables target <= n + 1 /\ 1 <= c target <= n + 1
  /\ length (examples target) <= 2 + n + (n + 1) * length edges
  /\ forall bits label, In (bits, label) (examples target) ->
                        length bits = variables target.
Proof.
  intros n edges k _ target. split; [apply reduction_is_correct |].
  unfold target, reduce. destruct (k <? 0)%Z; cbn [variables examples c].
  - repeat split; simpl; try lia. now intros bits label [[= <- _] | [[= <- _] | []]].
  - rewrite sample_length. repeat split; try lia. apply sample_width.
Qed.

(** The middle of a path covers it, so some product has F < c at k = 1. *)
Example theorem_4_example :
  let target := reduce 3 [(0, 1); (1, 2)] 1 in
  exists product, subset (variables target) product /\ F product (examples target) < c target.
Proof.
  assert (graph 3 [(0, 1); (1, 2)]) as Hpath by (intros u v [[= <- <-] | [[= <- <-] | []]]; lia).
  apply (theorem_4 3 _ 1 Hpath). exists [1]. repeat split.
  - now repeat constructor.
  - intros v [<- | []]. lia.
  - now apply covers_spec.
  - reflexivity.
Qed.
