// What there is to say of the candidate on each board.
class Words {
  // For each problem: what is chosen, and what is wrong with one broken demand and with several.
  static FAULTS = {
    "vertex-cover": ["chosen", "edge is uncovered", "edges are uncovered"],
    "independent-set": ["chosen", "edge lies inside", "edges lie inside"],
    clique: ["chosen", "pair is not joined", "pairs are not joined"],
    "dominating-set": ["chosen", "vertex is undominated", "vertices are undominated"],
    "set-cover": ["chosen", "element is uncovered", "elements are uncovered"],
    "hitting-set": ["chosen", "set is missed", "sets are missed"],
    "3-colouring": ["coloured", "edge has equal ends", "edges have equal ends"],
    "hamiltonian-cycle": [null, "vertex does not have two chosen edges", "vertices do not have two chosen edges"],
    sat: [null, "clause is false", "clauses are false"],
  };

  constructor(model, chain) {
    Object.assign(this, { labels: model.labels, boards: model.boards, chain });
  }

  static cost(demands) {
    return demands.reduce((total, [, , , copies]) => total + copies, 0);
  }

  // As many names as fit in so many characters, and a count of the others.
  listing(ids, joint, room = 400) {
    const names = ids.map((id) => this.labels[id]).filter((name, i) => (room -= name.length + joint.length) >= 0 || !i);
    return [...names, ...(ids.length > names.length ? [`… ${ids.length - names.length} more`] : [])].join(joint);
  }

  // The candidate as a student would write it.
  written(stage, room) {
    const chosen = this.chain.chosen(stage);
    switch (this.boards[stage].problem) {
      case "minimum-disagreement": return this.listing(chosen, " ∧ ", room) || "the empty product";
      case "subset-sum": return this.listing(chosen, " + ", room) || "the empty sum";
      case "sat": return this.listing(chosen, ", ", room) || "the empty assignment";
      default: return `{${this.listing(chosen, ", ", room)}}`;
    }
  }

  // Whether the candidate solves this stage's instance, and a sentence that says why.
  verdict(stage) {
    const { noun, best, minimises } = this.boards[stage];
    const [solved, reason] = this.judge(stage);
    const extreme = minimises ? "smallest" : "largest";
    const ranked = best !== null && !this.chain.broken(stage).length;
    if (!ranked) return [solved, `${solved ? "✓ A solution" : "✗ Not a solution"}: ${reason}.`];
    const isBest = this.chain.chosen(stage).length === best;
    if (!solved) return [false, `✗ Not a solution${isBest ? `, though a ${extreme} ${noun}` : ""}: ${reason}.`];
    return [true, `✓ ${isBest ? `A ${extreme} ${noun}` : `A solution, but a ${minimises ? "smaller" : "larger"} one exists`}: ${reason}.`];
  }

  judge(stage) {
    const { problem, bound, minimises, choices, demands } = this.boards[stage];
    const [chosen, broken] = [this.chain.chosen(stage), this.chain.broken(stage)];
    if (problem === "minimum-disagreement") {
      const F = Words.cost(broken);
      return [F < bound, `F = ${F}, which is ${F < bound ? "" : "not "}below c = ${bound}`];
    }
    if (problem === "subset-sum") {
      const sum = String(chosen.reduce((total, id) => total + BigInt(this.labels[id]), 0n));
      return [sum === bound, `the sum is ${sum}${sum === bound ? "" : `, not ${bound}`}`];
    }
    if (problem === "hamiltonian-cycle" && !broken.length) {
      const cycles = this.chain.pieces(stage);
      return [cycles === 1, cycles === 1 ? `one cycle holds all ${demands.length} vertices` : `the edges make ${cycles} cycles`];
    }
    const [verb, one, many] = Words.FAULTS[problem];
    const faults = broken.length > 1 ? `${broken.length} ${many}` : `${broken.length || "no"} ${one}`;
    if (!verb) return [!broken.length, faults];
    const needed = minimises === null ? choices.length / 3 : bound;
    const fits = minimises ? chosen.length <= needed : chosen.length >= needed;
    const limit = minimises ? `at most ${needed}` : `${needed} needed`;
    return [fits && !broken.length, `${chosen.length} ${verb} (${limit}); ${faults}`];
  }
}
