from django.urls import include, path

from roster.applications.api import questions as questions_api
from roster.applications.api import review as review_api
from roster.applications.api import writing as writing_api
from roster.applications.views import figures, questions, review, tracking, writing

application_api = [
    path("", writing_api.ApplicationDetail.as_view(), name="api-application"),
    path("submit/", writing_api.Submit.as_view(), name="api-application-submit"),
    path("copy/", writing_api.Copy.as_view(), name="api-application-copy"),
    path("take-back/", writing_api.TakeBack.as_view(), name="api-application-take-back"),
    path("withdraw/", writing_api.Withdraw.as_view(), name="api-application-withdraw"),
    path("look/", review_api.Look.as_view(), name="api-application-look"),
    path("approve/", review_api.Approve.as_view(), name="api-application-approve"),
    path("request-changes/", review_api.RequestChanges.as_view(), name="api-application-changes"),
    path("decline/", review_api.Decline.as_view(), name="api-application-decline"),
]

api_patterns = [
    path("applications/", writing_api.ApplicationList.as_view(), name="api-applications"),
    path("applications/questions/", questions_api.Questions.as_view(), name="api-questions"),
    path("applications/<id:pk>/", include(application_api)),
]

urlpatterns = [
    path("apply/", writing.apply, name="apply"),
    path("apply/check-list/", figures.check_list, name="check-list"),
    path("applications/questions/", questions.own_questions, name="application-questions"),
    path("mine/", tracking.my_wrestlers, name="my-wrestlers"),
    path("applications/<id:pk>/", tracking.application, name="application"),
    path("applications/<id:pk>/edit/", writing.apply, name="application-edit"),
    path("applications/<id:pk>/copy/", tracking.copy, name="application-copy"),
    path("applications/<id:pk>/take-back/", tracking.take_back, name="application-take-back"),
    path("applications/<id:pk>/withdraw/", tracking.withdraw, name="application-withdraw"),
    path("applications/<id:pk>/delete/", tracking.delete, name="application-delete"),
    path("review/", review.queue, name="review-queue"),
    path("review/<id:pk>/", review.decide, name="review"),
    path("wrestlers/<id:pk>/remove/", review.remove, name="wrestler-remove"),
]
