"""A user's program, written for release 0.1.0. It takes the folder of tests as its argument."""

import json
import math
import subprocess
import sys
from pathlib import Path

import networkx as nx

import bounds
import reductions
import verify
import verify.strategies
from reductions.problems import SAT, SetCover, ThreeColouring, VertexCover

tests = Path(sys.argv[1])
certificate = tests / "reductions" / "certificates" / "format-1"


def noisypac(*arguments, status=0):
    command = [sys.executable, "-m", "verify", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, done
    return json.loads(done.stdout)


checked = bounds.check("real x\nint n\nassume x > 0, n >= 1\nshow ln(x) < x\nshow n^2 <= 2^n")
assert [str(step.verdict) for step in checked.steps] == ["proved", "refuted"]
assert checked.steps[1].line == 5 and not checked.established
sizes = bounds.sample_sizes(eps=0.1, delta=0.05, eta=0.2, rules=1024)
assert (sizes["theorem-2"].value, sizes["two-rule-floor"].value) == (5901, 70)
assert bounds.suffices("1/eps").witness.N >= 2

rows = [[1, 1, 0], [1, 1, 1], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
sample = reductions.Sample.from_arrays(rows, [1, 1, 0, 0, 0])
best = reductions.minimize(sample, time_limit=60)
assert (best.variables, best.disagreements, best.optimal) == ((0, 1), 1, True)
assert reductions.decide(sample, below=1).answer is False

Path("ages.csv").write_text("age,member,label\n20,no,0\n30,yes,0\n40,yes,1\n50,yes,1\n60,no,0\n")
rule = reductions.solve_table("ages.csv")
assert (len(rule.rule), rule.disagreements, rule.confusion.false_positives) == (2, 0, 0)
assert rule.predict([{"age": 45, "member": True}, {"age": 25, "member": True}]) == [True, False]
assert reductions.certify(certificate).valid
try:
    reductions.solve_table("ages.csv", label="height")
except reductions.DataError as error:
    assert isinstance(error, ValueError)
else:
    raise AssertionError("there is no such column")

path = VertexCover(nx.path_graph(3), 1)
assert path.solve() == {1} and path.flaw({0}) and path.flaw({1}) is None
assert SAT(2, [(1,), (-1, -2)]).solve() == {1, -2}
assert SetCover("xy", {"A": "x", "B": "xy"}, 1).solve() == {"B"}
assert ThreeColouring(nx.complete_graph(4)).solve() is None


def learner(oracle, task):
    m = math.ceil(math.log(len(task.rules) / task.delta) / task.eps)
    return oracle.examples(m).best_rules()


assert verify.check_guarantee(learner, verify.strategies.problems(eta=0)).verdict == "tested"
(entry,) = verify.audit("theorem-3/17-32", jobs=1).entries
assert (entry.claim.id, entry.finding.verdict) == ("theorem-3/17-32", "refuted")
verify.show(best)

solved = noisypac("solve", "ages.csv", "--max-size", 1, "--certificate", "proof")
assert (solved["disagreements"], solved["lower_bound"], len(solved["conditions"])) == (1, 1, 1)
assert noisypac("certify", "proof", "--table", "ages.csv")["valid"]
Path("ring.edges").write_text("a b\nb c\nc d\nd e\ne a\n")
assert noisypac("reduce", "ring.edges", "-k", 2)["answer"] is False
assert len(noisypac("reduce", "ring.edges", "--from", "independent-set")["solution"]) == 2
assert "error" in noisypac("reduce", "absent.edges", status=2)
print("done")
