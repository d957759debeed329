from django.urls import path

from matches.stories.api import briefs, drafts, pieces
from matches.stories.api import running_order as order

urlpatterns = [
    path("pieces/", pieces.PieceList.as_view(), name="api-pieces"),
    path("pieces/<id:pk>/", pieces.PieceDetail.as_view(), name="api-piece"),
    path("drafts/", drafts.DraftList.as_view(), name="api-drafts"),
    path("drafts/<id:pk>/", drafts.DraftDetail.as_view(), name="api-draft"),
    path("drafts/<id:pk>/details/", drafts.SegmentDetails.as_view(), name="api-draft-details"),
    path("drafts/<id:pk>/hand-in/", drafts.HandIn.as_view(), name="api-draft-hand-in"),
    path("drafts/<id:pk>/take-back/", drafts.TakeBack.as_view(), name="api-draft-take-back"),
    path("matches/<id:pk>/story/", drafts.Story.as_view(), name="api-match-story"),
    path("matches/<id:pk>/brief/", briefs.Brief.as_view(), name="api-match-brief"),
    path("matches/<id:pk>/claim/", briefs.Claim.as_view(), name="api-match-claim"),
    path("matches/<id:pk>/share/", briefs.Share.as_view(), name="api-match-share"),
    path("matches/<id:pk>/writers/", briefs.Writers.as_view(), name="api-match-writers"),
    path("shows/<id:pk>/running-order/", order.RunningOrder.as_view(), name="api-show-order"),
    path("shows/<id:pk>/running-order/move/", order.MoveSlot.as_view(), name="api-show-order-move"),
    path("shows/<id:pk>/running-order/nudge/", order.Nudge.as_view(), name="api-show-order-nudge"),
]
