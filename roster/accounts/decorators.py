"""Who may open a page. The action behind it checks again, since the API calls that too.

A gate lets only GET, HEAD and POST through. A decorator above it may narrow that.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from legion.core.forms import get_or_post
from legion.core.views.held import HeldForm, log_in_again, sent_by_script
from roster.accounts.models import Handler
from roster.accounts.views.login import login_holding
from roster.permissions import require_commissioner, require_staff


class HandlerRequest(HttpRequest):
    """A request that has passed a gate."""

    user: Handler


View = Callable[..., HttpResponseBase]


def _ask_to_log_in(request: HttpRequest) -> HttpResponse:
    if sent_by_script(request):
        return log_in_again()
    if held := HeldForm.of(request):
        return login_holding(request, held)
    return redirect_to_login(request.get_full_path(), "login")


def _gate(require: Callable[[Handler], None]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @get_or_post
        @wraps(view)
        def gated(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if not isinstance(request.user, Handler):
                return _ask_to_log_in(request)
            require(request.user)
            return view(request, **arguments)

        return gated

    return decorate


handlers_only = _gate(lambda handler: None)
staff_only = _gate(require_staff)
commissioner_only = _gate(require_commissioner)
