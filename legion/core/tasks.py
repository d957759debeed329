"""E-mailing notices."""

from celery import shared_task

from legion.core.mail import MOST_IN_A_SWEEP, Letter, deliver, due
from legion.core.models import League, Notice
from legion.core.queue import send_on_commit


@shared_task
def mail_notice(notice_id: int) -> None:
    deliver(Notice.objects.all(), notice_id, _letter)


def resend_due_notices() -> None:
    for pk in due(Notice.objects.all()).values_list("pk", flat=True)[:MOST_IN_A_SWEEP]:
        send_on_commit(mail_notice, pk)


def _letter(notice: Notice, league: League) -> Letter | None:
    if not notice.recipient.takes_mail:
        return None
    link = league.link_to(notice.link or "/notices/")
    footer = f"To stop these e-mails, see your account page. {league.link_to('/account/')}".strip()
    paragraphs = [notice.subject, notice.body, link, footer]
    return Letter(notice.recipient.email, notice.subject, paragraphs)
