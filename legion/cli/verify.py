"""`legion verify`: check a saved match, and say what that does and doesn't prove."""

import argparse
from collections.abc import Iterator

from legion.cli import terminal
from legion.engine.errors import RuleError
from legion.engine.phrases import join_names
from legion.engine.verification import HASH, MAX_REPLY_BYTES, Noted, Verified, read_reply, verify


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help='the download under "Check this match", or - for standard input',
    )
    for name in ("commitment", "lock-code"):
        parser.add_argument(
            f"--{name}",
            type=_code,
            metavar="CODE",
            help=f"the {name.replace('-', ' ')} that you noted before the roll",
        )


def _code(typed: str) -> str:
    code = "".join(typed.split()).lower()
    if not HASH.fullmatch(code):
        raise argparse.ArgumentTypeError("a code is 64 characters, each 0 to 9 or a to f")
    return code


def run(args: argparse.Namespace) -> int:
    noted = Noted(args.commitment, args.lock_code)
    with terminal.naming(args.file):
        reply = read_reply(terminal.read_file(args.file, MAX_REPLY_BYTES, "file"))
        try:
            verified = verify(reply, noted)
        except RuleError as error:
            voided = ["The file says that this roll was voided."] * (reply.get("voided") is True)
            raise RuleError(["NOT VERIFIED.", *error.problems, *voided]) from None
    for line in _report(verified, noted):
        print(terminal.printable(line))
    return 0


def _report(verified: Verified, noted: Noted) -> Iterator[str]:
    transcript = verified.transcript
    sides = (join_names([wrestler.name for wrestler in side]) for side in transcript.bout.sides)
    verdict = "Verified" if verified.proof else "Replayed, with no proof"
    yield f"{verdict}: {' vs. '.join(sides)}. {transcript.lines[-1].text}"
    if verified.voided:
        yield "This roll was voided, and counts for nothing. The match's page says why."
    for heading, points in (("Proved:", _proved), ("Not proved:", _not_proved)):
        yield from ("", heading)
        yield from (f"- {point}" for point in points(verified, noted))


def _proved(verified: Verified, noted: Noted) -> Iterator[str]:
    bout, result = verified.transcript.bout, verified.transcript.result
    if proof := verified.proof:
        yield f"The secret is the one behind the commitment {proof['commitment']}."
        yield f"The sheets and rules are the ones behind the lock code {proof['lock_code']}."
        given = zip(bout.wrestlers, proof["words"], strict=True)
        words = ", ".join(f'{wrestler.name}: "{word}"' for wrestler, word in given if word)
        yield f"The seed comes from the secret and the lucky words ({words or 'none was given'})."
    if noted.commitment:
        yield "The commitment is the one that you noted."
    if noted.lock_code:
        yield "The lock code is the one that you noted."
    yield f"All {len(result.dice):,} dice come from the seed."
    yield (
        f"All {len(result.events):,} events, the result and the text follow from those dice "
        "and the sheets."
    )


def _not_proved(verified: Verified, noted: Noted) -> Iterator[str]:
    if verified.proof is None:
        yield (
            "Nothing proves how the seed was chosen. The file has no proof, as an exhibition has "
            "none, so whoever set it up could have tried seeds until one suited them."
        )
        yield "Nothing proves that these are the sheets that the handlers gave."
        return
    if not noted.commitment:
        yield (
            "That this commitment was on view before the roll. "
            "Give the one that you noted then with --commitment."
        )
    if not noted.lock_code:
        yield (
            "That this lock code was on view before the roll. "
            "Give the one that you noted then with --lock-code."
        )
    if verified.after_void:
        yield (
            "That this secret was fixed in public. The roll followed a void, so it has a fresh "
            "one, and a roll after an unpublished void had no public commitment."
        )
    yield "That the lucky words are the ones that the handlers gave. Look for your own above."
    if not verified.voided:
        yield "That the roll still stands. The match's page shows any void or ruling."
    yield "That nobody saw the secret early: whoever can read the server's database is trusted."
