from django.urls import URLPattern, include, path

from matches.stories.pages import comments, feeds, finding, newcomers, titles
from matches.stories.pages import discord as discord_pages
from matches.stories.pages import exports as export_pages
from matches.stories.pages import feuds as feud_pages
from matches.stories.pages import pictures as picture_pages
from matches.stories.pages import running_order as order_pages
from matches.stories.pages.writing import briefs, editor, formatting, history, pieces, segments

writing: list[URLPattern] = [
    path("writing/", pieces.mine, name="my-writing"),
    path("writing/new/", segments.new, name="piece-new"),
    path("writing/formatting/", formatting.formatting, name="formatting"),
    path("writing/preview/", editor.preview, name="writing-preview"),
    path("writing/newcomers/", newcomers.queue, name="newcomers"),
    path("writing/newcomers/<id:pk>/", newcomers.review, name="newcomer"),
    path("pieces/<id:pk>/", pieces.read, name="piece"),
    path("pieces/<id:pk>/edit/", editor.edit, name="piece-edit"),
    path("pieces/<id:pk>/autosave/", editor.autosave, name="piece-autosave"),
    path("pieces/<id:pk>/details/", segments.details, name="piece-details"),
    path("pieces/<id:pk>/take-back/", pieces.take_back, name="piece-take-back"),
    path("pieces/<id:pk>/take-down/", pieces.take_down, name="piece-take-down"),
    path("pieces/<id:pk>/allow/", pieces.allow_again, name="piece-allow"),
    path("pieces/<id:pk>/delete/", pieces.delete, name="piece-delete"),
    path("pieces/<id:pk>/revisions/", history.revisions, name="piece-revisions"),
    path("pieces/<id:pk>/revisions/<id:revision_pk>/", history.revision, name="piece-revision"),
    path("pieces/<id:pk>/restore/<id:revision_pk>/", history.restore, name="piece-restore"),
    path("matches/<id:pk>/brief/", briefs.brief, name="brief"),
    path("matches/<id:pk>/claim/", briefs.claim, name="match-claim"),
    path("matches/<id:pk>/give-up/", briefs.give_up, name="match-give-up"),
    path("matches/<id:pk>/write/", briefs.write, name="match-write"),
    path("matches/<id:pk>/writers/", briefs.assign, name="match-writers"),
    path("matches/<id:pk>/writers/<id:handler_pk>/", briefs.bring_in, name="match-bring-in"),
]

pictures: list[URLPattern] = [
    path("pictures/", picture_pages.upload, name="picture-upload"),
    path("pictures/all/", picture_pages.everyones, name="pictures"),
    path("pictures/<slug:key>/remove/", picture_pages.remove, name="picture-remove"),
    path("media/pictures/<slug:key>.webp", picture_pages.picture, name="picture"),
]

running_order: list[URLPattern] = [
    path("shows/<id:pk>/running-order/", order_pages.order, name="show-order"),
    path("shows/<id:pk>/running-order/move/", order_pages.move, name="show-order-move"),
    path("shows/<id:pk>/running-order/nudge/", order_pages.nudge, name="show-nudge"),
    path(
        "shows/<id:pk>/running-order/<id:piece_pk>/",
        order_pages.to_another_show,
        name="segment-move",
    ),
    path("shows/<id:pk>/preview/", order_pages.preview, name="show-preview"),
]

feuds: list[URLPattern] = [
    path("stories/", finding.front, name="stories"),
    path("stories/archive/", finding.archive, name="archive"),
    path("stories/search/", finding.search, name="search"),
    path("stories/feuds/", feud_pages.feud_list, name="feuds"),
    path("stories/feuds/new/", feud_pages.new, name="feud-new"),
    path("stories/feuds/<id:pk>/", feud_pages.feud_page, name="feud"),
    path("stories/feuds/<id:pk>/edit/", feud_pages.edit, name="feud-edit"),
    path("stories/feuds/<id:pk>/chapters/", feud_pages.chapters, name="feud-chapters"),
    path("stories/feuds/<id:pk>/end/", feud_pages.end, name="feud-end"),
    path("stories/feuds/<id:pk>/rekindle/", feud_pages.rekindle, name="feud-rekindle"),
    path("stories/feuds/<id:pk>/remove/", feud_pages.remove, name="feud-remove"),
    path("stories/titles/", titles.titles, name="titles"),
    path("stories/titles/new/", titles.new, name="title-new"),
    path("stories/titles/<id:pk>/", titles.title, name="title"),
    path("stories/titles/<id:pk>/rename/", titles.rename, name="title-rename"),
    path("stories/titles/<id:pk>/crown/", titles.crown, name="title-crown"),
    path("stories/titles/<id:pk>/vacate/", titles.vacate, name="title-vacate"),
    path("stories/titles/<id:pk>/retire/", titles.retire, name="title-retire"),
    path("matches/<id:pk>/titles/", titles.stakes, name="match-titles"),
]

talking: list[URLPattern] = [
    path("shows/<id:pk>/comment/", comments.on_show, name="show-comment"),
    path("pieces/<id:pk>/comment/", comments.on_piece, name="piece-comment"),
    path("comments/<id:pk>/delete/", comments.delete, name="comment-delete"),
    path("comments/<id:pk>/hide/", comments.moderate, {"hidden": True}, name="comment-hide"),
    path("comments/<id:pk>/restore/", comments.moderate, {"hidden": False}, name="comment-restore"),
]

exports: list[URLPattern] = [
    path("shows/<id:pk>/as/<slug:style>/", export_pages.show_export, name="show-export"),
    path("shows/<id:pk>/card/as/<slug:style>/", export_pages.card_export, name="card-export"),
    path("pieces/<id:pk>/as/<slug:style>/", export_pages.piece_export, name="piece-export"),
    path("feed.xml", feeds.feed, name="feed"),
    path("deadlines.ics", feeds.calendar, name="calendar"),
    path("robots.txt", feeds.robots, name="robots"),
]

discord: list[URLPattern] = [
    path("discord/", discord_pages.discord, name="discord"),
    path("discord/connect/", discord_pages.connect, name="discord-connect"),
    path("discord/disconnect/", discord_pages.disconnect, name="discord-disconnect"),
    path("discord/test/", discord_pages.send_test, name="discord-test"),
    path("discord/posts/<id:pk>/retry/", discord_pages.retry, name="discord-retry"),
    path("discord/posts/<id:pk>/leave-out/", discord_pages.leave_out, name="discord-leave-out"),
]

urlpatterns = [
    *discord,
    *writing,
    *pictures,
    *running_order,
    *feuds,
    *talking,
    *exports,
    path("api/v1/", include("matches.stories.api.urls")),
]
