"""Rendering the longest piece in every form, against markdown-it alone on an ordinary one."""

import os
from collections.abc import Callable
from time import process_time

import django
from markdown_it import MarkdownIt

LENGTH = 200_000


def filled(unit: str) -> str:
    return unit * (LENGTH // len(unit))


PIECES = {
    "ordinary": filled(
        "**ANN:** You again? *She drops the mic.* The crowd, which has waited all night for this, "
        "is on its feet.\n[b]BOB:[/b] Me again. [laughs] And this time I have brought a ladder.\n\n"
    ),
    "open brackets": filled("["),
    "unfinished links": filled("[a]("),
    "unclosed tags": filled("[b][url][quote="),
    "tags": filled("[b]a[/b][i]b[/i]"),
    "nested quotes": "[quote]a" * 12_500 + "[/quote]" * 12_500,
    "quote marks": filled("> "),
    "list items": filled("- a\n"),
    "asterisks": filled("*a _"),
    "backticks": filled("`a``"),
    "punctuation": filled("<&!:"),
    "addresses": filled("http://("),
    "lazy quote": "> " * 9 + filled("a\n"),
    "broken quotes": filled("> # a\nb\n"),
    "table cells": "[table]" + filled("[td]a") + "[/table]",
    "styled blocks": filled('[div style="color:#c00;font-size:9pt"]a[/div]'),
    "unclosed code": filled("[code][img][dohtml]"),
    "attributes": "[div" + filled(" a='b") + "]a[/div]",
    "HTML": "[dohtml]" + filled("<p>a<b ") + "[/dohtml]",
    "arrows": filled(">> a\n"),
    "one long link": f"[url=https://example.org/{'&' * 1_900}]" + filled("a\n\n") + "[/url]",
}


def seconds(render: Callable[[str], object], text: str) -> float:
    start = process_time()
    render(text)
    return process_time() - start


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from matches.stories.prose import to_html

    baseline = seconds(MarkdownIt().render, PIECES["ordinary"])
    print(f"{'markdown-it alone':<18} {baseline:6.2f} s")
    for name, text in PIECES.items():
        first, again = seconds(to_html, text), seconds(to_html, text)
        print(
            f"{name:<18} {first:6.2f} s {first / baseline:5.1f}x, then {again:.4f} s; "
            f"{len(to_html(text)) / len(text):4.1f} times as long",
            flush=True,
        )


if __name__ == "__main__":
    main()
