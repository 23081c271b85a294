"""The URLs of the reference app."""

from django.urls import path

from games.reference import views

app_name = "reference"

urlpatterns = [path("", views.index, name="index"), path("<slug:rule_id>/", views.rule, name="rule")]
