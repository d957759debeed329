"""Run one part of a production site."""

from argparse import ArgumentParser, Namespace

from legion.cli.serve import add_address_arguments, start

SERVICES = ("web", "worker", "lab", "beat")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "service",
        choices=SERVICES,
        help="web answers visitors; worker rolls shows and sends messages; "
        "lab works out odds and the Lab's answers; beat keeps time",
    )
    add_address_arguments(parser)
    parser.add_argument(
        "--check", action="store_true", help="start nothing: exit with 0 if it is well, or else 1"
    )


def run(args: Namespace) -> int:
    if args.check:
        return _check(args)
    return start(f"service {args.service}", "service", lambda: _start(args))


def _check(args: Namespace) -> int:
    from legion.serving.services.checking import background_trouble, web_trouble

    is_web = args.service == "web"
    trouble = web_trouble(args.host, args.port) if is_web else background_trouble(args.service)
    print(trouble or "ok")
    return 1 if trouble else 0


def _start(args: Namespace) -> int:
    # Imported here so that the other commands start without them.
    from legion.serving.services.starting import ready_to_work

    with ready_to_work():
        if args.service == "web":
            from legion.serving.services.web import run_web

            return run_web(args.host, args.port)
        from legion.serving.services.background import run_beat, run_lab, run_worker

        return {"worker": run_worker, "lab": run_lab, "beat": run_beat}[args.service]()
