from django.urls import URLPattern

runs: list[URLPattern] = []

lab: list[URLPattern] = []

odds: list[URLPattern] = []

balance: list[URLPattern] = []

urlpatterns = [*runs, *lab, *odds, *balance]
