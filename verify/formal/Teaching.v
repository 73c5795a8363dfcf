(** The teaching dimension, XTD, and Hegedüs's bound on the queries of MembHalving. *)

From Coq Require Import List Arith Bool Lia.
From NoisyPAC Require Import Rules Queries.
Import ListNotations.

(** At most one rule of V agrees with the labelling f on these points. *)
Definition specifies {X} (V : list (rule X)) (f : rule X) (points : list X) : Prop :=
  length (agreeing V f points) <= 1.

(** Some k points, or fewer, specify f. *)
Definition specifiable {X} (V : list (rule X)) (f : rule X) (k : nat) : Prop :=
  exists points, length points <= k /\ specifies V f points.

Definition least (P : nat -> Prop) (k : nat) : Prop := P k /\ forall j, P j -> k <= j.

(** The teaching dimension of H is the least k that specifies each of its rules. *)
Definition teaching_dimension {X} (H : list (rule X)) : nat -> Prop :=
  least (fun k => forall h, In h H -> specifiable H h k).

(** XTD is the least k that specifies each labelling, a rule or not. *)
Definition extended_teaching_dimension {X} (H : list (rule X)) : nat -> Prop :=
  least (fun k => forall f, specifiable H f k).

(** For every class, the teaching dimension is at most XTD. *)
Theorem xtd_at_least_td :
  forall X (H : list (rule X)) td xtd,
  teaching_dimension H td -> extended_teaching_dimension H xtd ->
  td <= xtd.
Proof. intros X H td xtd [_ Hleast] [Hall _]. apply Hleast. auto. Qed.

(** * MembHalving *)

(** The live rules' majority vote. *)
Definition majority {X} (V : list (rule X)) : rule X :=
  fun x => length V <? 2 * count (fun h => h x) V.

(** MembHalving asks about a smallest set that specifies the majority vote, if there is one. *)
Definition memb_halving {X} (ask : list (rule X) -> list X) : Prop :=
  forall V points, specifies V (majority V) points ->
    specifies V (majority V) (ask V) /\ length (ask V) <= length points.

Lemma minority_is_small {X} (V : list (rule X)) x :
  2 * count (fun h => negb (Bool.eqb (h x) (majority V x))) V <= length V.
Proof.
  pose proof (count_negb (fun h : rule X => h x) V) as Hsides. unfold majority.
  destruct (Nat.ltb_spec (length V) (2 * count (fun h => h x) V)); unfold rule in *.
  - enough (count (fun h => negb (Bool.eqb (h x) true)) V <= count (fun h => negb (h x)) V) by lia.
    apply count_mono. intros h _. now destruct (h x).
  - enough (count (fun h => negb (Bool.eqb (h x) false)) V <= count (fun h => h x) V) by lia.
    apply count_mono. intros h _. now destruct (h x).
Qed.

Lemma agree_or_differ {X} (f g : rule X) points :
  (forall x, In x points -> f x = g x) \/ exists x, In x points /\ f x <> g x.
Proof.
  rewrite <- Forall_forall, <- Exists_exists.
  destruct (Forall_Exists_dec _ (fun x => bool_dec (f x) (g x)) points); auto.
Qed.

(** If the target sides with the majority, one rule is left. If not, at most half are. *)
Lemma round_halves {X} (V : list (rule X)) target points :
  1 < length V -> specifies V (majority V) points ->
  2 * length (agreeing V target points) <= length V.
Proof.
  intros Hseveral Hspecifies.
  destruct (agree_or_differ target (majority V) points) as [Hsame | (x & Hx & Hdiffer)].
  - enough (length (agreeing V target points) <= length (agreeing V (majority V) points))
      by (unfold specifies in Hspecifies; lia).
    apply count_mono. intros h _. rewrite !forallb_forall. intros H x Hx. rewrite <- Hsame; auto.
  - apply Nat.le_trans with (2 := minority_is_small V x), Nat.mul_le_mono_l, count_mono.
    intros h _ H. rewrite forallb_forall in H. rewrite (eqb_prop _ _ (H x Hx)).
    now apply negb_true_iff, eqb_false_iff.
Qed.

(** V is what is left of H: no test is passed by more of its rules. *)
Definition part_of {X} (V H : list (rule X)) : Prop := forall test, count test V <= count test H.

Lemma filter_part_of {X} keep (V H : list (rule X)) : part_of V H -> part_of (filter keep V) H.
Proof.
  intros Hpart test. rewrite <- (Hpart test). clear Hpart.
  induction V as [| h V IH]; [easy |]. simpl. destruct (keep h); rewrite !count_cons; lia.
Qed.

(** MembHalving finds every target among N rules with at most XTD log2 N
    labels. [Nat.log2] even rounds down. *)
Theorem xtd_halving :
  forall X (H : list (rule X)) ask target xtd,
  extended_teaching_dimension H xtd -> memb_halving ask -> In target H ->
  exists labels, identifies ask H target labels /\
                 labels <= xtd * Nat.log2 (length H).
Proof.
  intros X H ask target xtd [Hxtd _] Hask Htarget.
  apply rounds_bound_labels with (within := fun k V => part_of V H /\ length V < 2 ^ S k).
  - intros k V [Hpart Hsize] _ Hseveral. destruct k as [| k]; [simpl in Hsize; lia |].
    (* A set that specifies the vote in H does so in V, so the smallest has at most XTD points. *)
    destruct (Hxtd (majority V)) as (points & Hfew & Hpoints).
    destruct (Hask V points (Nat.le_trans _ _ _ (Hpart _) Hpoints)) as [Hspecifies Hsmallest].
    pose proof (round_halves V target (ask V) Hseveral Hspecifies).
    exists k. rewrite Nat.pow_succ_r' in Hsize.
    repeat split; [lia | now apply filter_part_of | lia].
  - apply Nat.log2_le_lin. lia.
  - split; [easy |]. apply Nat.log2_spec. destruct H; [easy | simpl; lia].
  - assumption.
Qed.

(** * An example: the four singletons on four points *)

Inductive point : Type := P1 | P2 | P3 | P4.
Scheme Equality for point.

Definition all_points : list point := [P1; P2; P3; P4].

Definition singletons : list (rule point) := map point_beq all_points.

Lemma singletons_td : teaching_dimension singletons 1.
Proof.
  split.
  - intros h (x & <- & _)%in_map_iff. exists [x]. split; [easy |]. now destruct x; cbv.
  - intros j Hall. destruct (Hall (point_beq P1)) as ([| x points] & Hfew & H); [now left | |].
    + cbv in H. lia.
    + simpl in Hfew. lia.
Qed.

(** Any three points specify a labelling, and no two specify the one that is negative throughout. *)
Lemma singletons_xtd : extended_teaching_dimension singletons 3.
Proof.
  split.
  - intros f. exists [P1; P2; P3]. split; [easy |]. unfold specifies. simpl.
    destruct (f P1), (f P2), (f P3); simpl; lia.
  - intros j Hall. destruct (Hall (fun _ => false)) as (points & Hfew & H).
    destruct points as [| x [| y [| z points]]];
      [| destruct x | destruct x, y | simpl in Hfew; lia].
    all: cbv in H; lia.
Qed.

Example xtd_at_least_td_example :
  teaching_dimension singletons 1 /\ extended_teaching_dimension singletons 3 /\ 1 <= 3.
Proof.
  split; [exact singletons_td | split; [exact singletons_xtd |]].
  exact (xtd_at_least_td _ _ _ _ singletons_td singletons_xtd).
Qed.

(** All lists of at most k points. *)
Fixpoint short_lists (k : nat) : list (list point) :=
  match k with
  | O => [[]]
  | S j => [] :: flat_map (fun x => map (cons x) (short_lists j)) all_points
  end.

Lemma short_lists_complete k : forall points, length points <= k -> In points (short_lists k).
Proof.
  induction k as [| k IH]; intros [| x points] H; [now left | simpl in H; lia | now left |].
  right. apply in_flat_map. exists x. split; [destruct x; simpl; auto |].
  apply in_map, IH. simpl in H. lia.
Qed.

(** MembHalving on these points, by trying every set. *)
Definition smallest_set (V : list (rule point)) : list point :=
  cheapest (@length point) all_points
    (filter (fun points => length (agreeing V (majority V) points) <=? 1) (short_lists 4)).

Lemma smallest_set_halves : memb_halving smallest_set.
Proof.
  intros V points Hpoints. unfold smallest_set. set (candidates := filter _ _). split.
  - destruct (cheapest_in (@length point) all_points candidates) as [<- | H].
    + apply Nat.le_trans with (2 := Hpoints), count_mono. intros h _. rewrite !forallb_forall.
      intros H x _. apply H. destruct x; simpl; auto.
    + now apply filter_In, proj2, Nat.leb_le in H.
  - destruct (le_lt_dec (length points) 4) as [Hshort | Hlong].
    + apply cheapest_le. right. apply filter_In.
      now rewrite Nat.leb_le; auto using short_lists_complete.
    + rewrite (cheapest_le _ _ _ _ (in_eq _ _)). simpl. lia.
Qed.

Example xtd_halving_example :
  exists labels, identifies smallest_set singletons (point_beq P4) labels /\ labels <= 3 * 2.
Proof. apply (xtd_halving _ singletons _ _ 3 singletons_xtd smallest_set_halves). simpl. auto. Qed.
