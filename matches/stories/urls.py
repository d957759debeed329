from django.urls import URLPattern, path

from matches.stories.pages import comments
from matches.stories.pages import running_order as order_pages

writing: list[URLPattern] = []

pictures: list[URLPattern] = []

running_order: list[URLPattern] = [
    path("shows/<id:pk>/order/", order_pages.order, name="show-order"),
    path("shows/<id:pk>/order/move/", order_pages.move, name="show-order-move"),
    path("shows/<id:pk>/order/nudge/", order_pages.nudge, name="show-nudge"),
    path("shows/<id:pk>/order/<id:piece_pk>/", order_pages.to_another_show, name="segment-move"),
    path("shows/<id:pk>/preview/", order_pages.preview, name="show-preview"),
]

feuds: list[URLPattern] = []

talking: list[URLPattern] = [
    path("shows/<id:pk>/comment/", comments.on_show, name="show-comment"),
    path("pieces/<id:pk>/comment/", comments.on_piece, name="piece-comment"),
    path("comments/<id:pk>/delete/", comments.delete, name="comment-delete"),
    path("comments/<id:pk>/hide/", comments.moderate, {"hidden": True}, name="comment-hide"),
    path("comments/<id:pk>/restore/", comments.moderate, {"hidden": False}, name="comment-restore"),
]

exports: list[URLPattern] = []

urlpatterns = [*writing, *pictures, *running_order, *feuds, *talking, *exports]
