"""E-mailing notices."""

from celery import shared_task
from django.utils import timezone

from legion.core.mail import Letter, deliver, resend_due
from legion.core.models import League, Notice
from legion.core.unsubscribing import unsubscribe_path


@shared_task
def mail_notice(notice_id: int) -> None:
    deliver(Notice.objects.all(), notice_id, _letter)


def resend_due_notices() -> None:
    resend_due(Notice.objects.all(), mail_notice)


def _letter(notice: Notice, league: League) -> Letter | None:
    is_stale = notice.stale_at is not None and notice.stale_at <= timezone.now()
    if is_stale or not notice.recipient.takes_mail:
        return None
    link = league.link_to(notice.link or "/notices/")
    way_out = league.link_to(unsubscribe_path(notice.recipient))
    footer = f"To stop these e-mails: {way_out or 'see your account page on the site.'}"
    paragraphs = [notice.subject, notice.body, link, footer]
    return Letter(notice.recipient.email, notice.subject, paragraphs, way_out)
