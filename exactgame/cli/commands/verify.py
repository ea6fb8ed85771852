"""`exactgame verify`."""

import click

import proofs_checks
from exactgame.cli.arguments import options
from exactgame.cli.output.report import Report, deliver
from exactgame.cli.status import Status
from exactgame.errors import InputError, Undecided


@click.command("verify")
@click.argument("certificate")
@click.option("--unlimited", is_flag=True, help="Take any time and memory.")
@options.as_json
def command(certificate: str, unlimited: bool, as_json: bool) -> None:
    """Check CERTIFICATE with the independent checker, and say what it proves.

    Exits 0 if it is accepted, even as proof of a refutation, and 1 if it is rejected. Exits 3
    if the check takes far more time or memory than the size of the file suggests.
    """
    try:
        proved = proofs_checks.verify_file(certificate, unlimited=unlimited)
    except OSError as error:
        raise InputError.at(certificate, f"cannot be read: {error.strerror}") from None
    except proofs_checks.TooCostly as reason:
        raise Undecided(f"{reason}{'' if unlimited else '; see --unlimited'}") from None
    except proofs_checks.Rejected as reason:
        refusal = {"accepted": False, "reason": str(reason)}
        deliver(Report([f"rejected: {reason}"], refusal, status=Status.REFUTED), as_json)
    data = {
        "accepted": True,
        "kind": proved.kind,
        "statement": proved.statement,
        "claim": proved.claim,
    }
    deliver(Report(f"accepted: {proved}".split("\n"), data), as_json)
