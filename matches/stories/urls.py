from django.urls import URLPattern

writing: list[URLPattern] = []

pictures: list[URLPattern] = []

running_order: list[URLPattern] = []

feuds: list[URLPattern] = []

talking: list[URLPattern] = []

exports: list[URLPattern] = []

urlpatterns = [*writing, *pictures, *running_order, *feuds, *talking, *exports]
