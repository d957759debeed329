"""`legion serve`, with one more page: the least that Django can serve. Takes the data folder."""

import sys

import django
from django.http import HttpRequest, HttpResponse

from legion.cli.main import main
from legion.serving.folder import DataFolder


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("<!doctype html><title>Bare</title>")


if __name__ == "__main__":
    DataFolder.choose(sys.argv[1]).activate()
    django.setup()
    from django.urls import path

    from legion.urls import urlpatterns

    urlpatterns.insert(0, path("bare/", bare))
    sys.exit(main(["serve", "--port=0", f"--data={sys.argv[1]}"]))
