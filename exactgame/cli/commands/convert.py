"""`exactgame convert`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

import proofs_checks
from exactgame.cli.arguments import inputs, options
from exactgame.cli.arguments.destinations import require_destinations
from exactgame.cli.failures import fail
from exactgame.cli.output.terminal import write
from exactgame.cli.status import Status
from exactgame.errors import InputError, Undecided
from exactgame.formats.games.files import GAME_FORMATS, write_game
from exactgame.formats.remedies import AS_OPTIONS
from exactgame.formats.text.files import format_suffix, located, write_readable
from exactgame.formats.text.json_output import json_text
from proofs_checks.limits import allowance

EXPORT_FORMATS = ("lean", "smt2")
FORMATS = (*GAME_FORMATS, *inputs.PROGRAM_FORMATS, *EXPORT_FORMATS)


@click.command("convert")
@click.argument("source")
@click.argument("target")
@inputs.program_format
@inputs.game_options
@click.option(
    "--to",
    "target_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="The format of a TARGET whose suffix names none.",
)
@click.option(
    "--fractions",
    is_flag=True,
    help="Allow p/q in a linear program. Only exact solvers read it correctly.",
)
@click.option(
    "--rename", is_flag=True, help="Use default names: x1, c1, ... or, in a game, r1, c1, ..."
)
@options.as_json
def command(
    source: str,
    target: str,
    program_format: str | None,
    target_format: str | None,
    fractions: bool,
    rename: bool,
    as_json: bool,
) -> None:
    """Save the game, the linear program or the certificate in SOURCE as TARGET, exactly.

    Games are .csv, .tsv, .json or .nfg files, and programs are .mps or .lp files. Either name may
    end in .gz. A zero-sum game also converts to the row player's linear program. A
    certificate converts to a .lean file, which Lean 4 checks; exits 1 if the checker rejects it.
    A theorem's statement converts to an .smt2 file, for an SMT solver.
    """
    format = _target_format(target, target_format)
    require_destinations({"TARGET": target}, [source])
    if format in EXPORT_FORMATS:
        inputs.refuse_game_options("to a certificate")
        given = {"--from": program_format, "--fractions": fractions, "--rename": rename}
        for option in filter(given.get, given):
            raise InputError.at(option, "it does not apply to a certificate", "leave it out")
        _export(source, target, format)
        _announce("proof" if format == "lean" else "statement", format, target, as_json)
        return
    is_program = inputs.is_program(source, program_format)
    if is_program:
        inputs.refuse_game_options("to a linear program")
    if format in inputs.PROGRAM_FORMATS:
        from exactgame.formats.programs.files import read_lp, write_lp
        from exactgame.games.zero_sum.value_program import value_program

        if is_program:
            program = read_lp(source, program_format)
        else:
            game = inputs.read_game(source)
            with located(source):
                program = value_program(game)
        with _remedies_as_options():
            write_lp(program, target, format, names=not rename, fractions=fractions)
    elif is_program:
        raise InputError.at(target, "a linear program is no game", "end the name with .mps or .lp")
    elif fractions:
        raise InputError.at("--fractions", "it applies to linear programs", "leave it out")
    else:
        game = inputs.read_game(source)
        with _remedies_as_options():
            write_game(game, target, format, names=not rename)
    _announce("game" if format in GAME_FORMATS else "program", format, target, as_json)


def _export(source: str, target: str, format: str) -> None:
    from exactgame.exports.lean.export import lean_text
    from exactgame.exports.smtlib import smtlib_text

    try:
        certificate = proofs_checks.load(source)
        with allowance(os.path.getsize(source)), located(source):
            proofs_checks.verify(certificate)
            text = (lean_text if format == "lean" else smtlib_text)(certificate)
    except OSError as error:
        raise InputError.at(source, f"cannot be read: {error.strerror}") from None
    except proofs_checks.TooCostly as reason:
        function = "to_lean" if format == "lean" else "to_smtlib"
        raise Undecided(f"{reason}; eg.{function} has no such limit") from None
    except proofs_checks.Rejected as reason:
        fail(Status.REFUTED, f"the certificate is rejected, and was not exported: {reason}")
    write_readable(target, text)


def _announce(kind: str, format: str, target: str, as_json: bool) -> None:
    if as_json:
        write([json_text({"kind": kind, "format": format, "file": target})], sys.stdout)
    else:  # standard output stays clear, since it may be the target
        write([f"The {kind} was saved in {target}."], sys.stderr)


@contextmanager
def _remedies_as_options() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        remedy = AS_OPTIONS.get(error.remedy, error.remedy)
        raise InputError(error.problem, remedy, error.place) from None


def _target_format(target: str, chosen: str | None) -> str:
    named = format_suffix(target)[1:]
    if target in ("-", ""):
        raise InputError.at("TARGET", "name a file, as game.nfg")
    if named in FORMATS:
        if chosen not in (None, named):
            raise InputError.at(
                target, f"this name would be read as {named}", f"end it with .{chosen}"
            )
        return named
    if chosen is None:
        raise InputError.at(
            target,
            "end the name with .csv, .tsv, .json, .nfg, .mps, .lp, .lean or .smt2, or pass --to",
        )
    return chosen
