from django.urls import path

from games.imports import views

app_name = "imports"
urlpatterns = [
    path("", views.start, name="start"),
    path("review/", views.review, name="review"),
]
