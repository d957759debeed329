from django.urls import URLPattern, include, path

from roster.pages import moving_in
from roster.pages import review as reviewing
from roster.pages.accounts import (
    account,
    bans,
    download,
    emails,
    handlers,
    invitations,
    joining,
    league_settings,
    login,
    passwords,
    tokens,
)
from roster.pages.applying import editing, figures, portraits, tracking, writing
from roster.pages.wrestlers import awards, career, directory, points, profile

accounts: list[URLPattern] = [
    path("login/", login.login, name="login"),
    path("logout/", login.logout, name="logout"),
    path("signup/", joining.sign_up, name="signup"),
    path("signup/<slug:token>/", joining.sign_up, name="invited"),
    path("found/<slug:token>/", joining.found_league, name="found-league"),
    path("reset/", passwords.forgot, name="forgot-password"),
    path("reset/<id:pk>/<slug:token>/", passwords.reset, name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/email/", emails.send_link, name="send-confirmation"),
    path("account/email/<slug:token>/", emails.confirm, name="confirm-email"),
    path("account/password/", passwords.change, name="change-password"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<id:pk>/revoke/", tokens.revoke, name="revoke-token"),
    path("account/data/", download.download, name="download-data"),
    path("account/close/", account.close, name="close-account"),
    path("handlers/", handlers.handlers, name="handlers"),
    path("handlers/<id:pk>/", handlers.handler, name="handler"),
    path("handlers/<id:pk>/role/", handlers.role, name="give-role"),
    path("handlers/<id:pk>/reset-link/", handlers.reset_link, name="make-reset-link"),
    path("handlers/<id:pk>/vouch/", handlers.vouch, name="vouch-for"),
    path("handlers/<id:pk>/ban/", bans.bar, name="bar-account"),
    path("handlers/<id:pk>/let-back/", bans.let_back, name="let-back"),
    path("invitations/", invitations.invitations, name="invitations"),
    path("invitations/<id:pk>/revoke/", invitations.revoke, name="revoke-invitation"),
    path("settings/", league_settings.league_settings, name="league-settings"),
]

applications: list[URLPattern] = [
    path("apply/", writing.apply, name="apply"),
    path("apply/check-list/", figures.check_list, name="check-list"),
    path("mine/", tracking.my_wrestlers, name="my-wrestlers"),
    path("applications/<id:pk>/", tracking.application, name="application"),
    path("applications/<id:pk>/edit/", writing.apply, name="application-edit"),
    path("applications/<id:pk>/copy/", tracking.copy, name="application-copy"),
    path("applications/<id:pk>/take-back/", tracking.take_back, name="application-take-back"),
    path("applications/<id:pk>/withdraw/", tracking.withdraw, name="application-withdraw"),
    path("applications/<id:pk>/delete/", tracking.delete, name="application-delete"),
    path("wrestlers/<id:pk>/bio/", editing.bio, name="wrestler-bio"),
    path("wrestlers/<id:pk>/moves/", editing.moves, name="wrestler-moves"),
    path("media/portraits/<slug:key>.webp", portraits.portrait, name="portrait"),
]

review: list[URLPattern] = [
    path("review/", reviewing.queue, name="review-queue"),
    path("review/<id:pk>/", reviewing.decide, name="review"),
    path("wrestlers/<id:pk>/remove/", reviewing.remove, name="wrestler-remove"),
    path("move-in/", moving_in.move_in, name="move-in"),
    path("move-in/roster.csv", moving_in.template, name="move-in-template"),
]

wrestlers: list[URLPattern] = [
    path("wrestlers/", directory.roster, name="roster"),
    path("wrestlers/<id:pk>/", profile.profile, name="wrestler"),
    path("wrestlers/<id:pk>/strategy/", profile.strategy, name="wrestler-strategy"),
    path("wrestlers/<id:pk>/points/", points.spend, name="wrestler-points"),
    path("wrestlers/<id:pk>/points/share/", points.share, name="wrestler-share"),
    path("wrestlers/<id:pk>/status/", career.status, name="wrestler-status"),
    path("wrestlers/<id:pk>/hand-over/", career.handover, name="wrestler-handover"),
    path("wrestlers/<id:pk>/award/", awards.give, name="award-give"),
    path("awards/<id:pk>/revoke/", awards.revoke, name="award-revoke"),
]

urlpatterns = [
    *accounts,
    *applications,
    *review,
    *wrestlers,
    path("api/v1/", include("roster.api.urls")),
]
