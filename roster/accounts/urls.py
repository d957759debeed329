from django.urls import path

from roster.accounts import api
from roster.accounts.views import (
    account,
    discord,
    download,
    handlers,
    invitations,
    joining,
    league_settings,
    login,
    notices,
    passwords,
)

api_patterns = [
    path("me/", api.Me.as_view(), name="api-me"),
    path("handlers/activity/", api.ActivityList.as_view(), name="api-handlers-activity"),
]

urlpatterns = [
    path("notices/", notices.notices, name="notices"),
    path("notices/<id:pk>/open/", notices.open_notice, name="notice-open"),
    path("notices/<id:pk>/read-to-here/", notices.read_up_to, name="notices-read"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
    path("login/", login.login, name="login"),
    path("login/discord/", discord.log_in, name="discord-login"),
    path("login/discord/return/", discord.come_back, name="discord-return"),
    path("login/discord/signup/", discord.sign_up, name="discord-signup"),
    path("logout/", login.logout, name="logout"),
    path("signup/", joining.sign_up, name="signup"),
    path("signup/<slug:token>/", joining.sign_up, name="invited"),
    path("found/<slug:token>/", joining.found_league, name="found-league"),
    path("reset/", passwords.forgot, name="forgot-password"),
    path("reset/<id:pk>/<slug:token>/", passwords.reset, name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/email/", account.send_link, name="send-confirmation"),
    path("account/email/<slug:token>/", account.confirm_address, name="confirm-email"),
    path("account/password/", passwords.change, name="change-password"),
    path("account/discord/link/", discord.link, name="discord-link"),
    path("account/discord/unlink/", discord.unlink, name="discord-unlink"),
    path("account/discord/confirm/", discord.confirm, name="discord-confirm"),
    path("account/tokens/", passwords.tokens, name="tokens"),
    path("account/tokens/<id:pk>/revoke/", passwords.revoke, name="revoke-token"),
    path("account/data/", download.download, name="download-data"),
    path("account/close/", account.close, name="close-account"),
    path("handlers/", handlers.handlers, name="handlers"),
    path("handlers/<id:pk>/", handlers.handler, name="handler"),
    path("handlers/<id:pk>/role/", handlers.role, name="give-role"),
    path("handlers/<id:pk>/reset-link/", handlers.reset_link, name="make-reset-link"),
    path("handlers/<id:pk>/vouch/", handlers.vouch, name="vouch-for"),
    path("handlers/<id:pk>/ban/", handlers.bar, name="bar-account"),
    path("handlers/<id:pk>/let-back/", handlers.let_back, name="let-back"),
    path("invitations/", invitations.invitations, name="invitations"),
    path("invitations/<id:pk>/revoke/", invitations.revoke, name="revoke-invitation"),
    path("settings/", league_settings.league_settings, name="league-settings"),
]
