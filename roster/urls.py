from django.urls import URLPattern

accounts: list[URLPattern] = []

applications: list[URLPattern] = []

review: list[URLPattern] = []

wrestlers: list[URLPattern] = []

urlpatterns = [*accounts, *applications, *review, *wrestlers]
