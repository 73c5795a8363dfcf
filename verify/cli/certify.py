"""`noisypac certify`: check a certificate that `solve` or `check` wrote."""

from pathlib import Path

import click

from verify.cli.live import waiting
from verify.cli.options import Seconds, json_option
from verify.cli.output import Status, emit


@click.command("certify")
@click.argument("folder", metavar="DIR|FILE")
@click.option("--table", metavar="FILE", help="Also check that the sample is this file's.")
@click.option("--time-limit", type=Seconds(), help="Give up after this long. Default: no limit.")
@json_option
def command(folder: str, table: str | None, time_limit: float | None, as_json: bool) -> Status:
    """Check a certificate, without trusting any engine.

    For a folder from `solve`, the rule is recounted, and the proof that none is better is checked
    step by step. For a file from `check`, the kernel replays each proof, and the statements that
    they prove are listed. A proof that needs over 30 s or 2 GB is left undecided. The exit status
    is 0 if the certificate is valid, and 1 if it is not.

    \b
    Example:
      noisypac solve examples/loans.csv --label repaid \\
        --certificate proof --proof tree
      noisypac certify proof --table examples/loans.csv
      noisypac check examples/hoeffding.pac --certificate proofs.json
      noisypac certify proofs.json
    """
    from bounds.checking.proof_files import Replay, replay_file
    from reductions.certificates.checking import Certification, certify

    result: Replay | Certification
    shares = [0.0]
    with waiting("checking", lambda: [("checked", f"{shares[-1]:.0%} of the proof")]):
        if Path(folder).is_file() and table is None:
            result = replay_file(Path(folder), time_limit=time_limit, progress=shares.append)
        else:
            result = certify(folder, table, time_limit=time_limit, progress=shares.append)
    emit(result, as_json=as_json)
    return {True: Status.OK, False: Status.FAILED, None: Status.UNDECIDED}[result.valid]
