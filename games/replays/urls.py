from django.urls import path

from games.replays import views

app_name = "replays"
urlpatterns = [
    path("<slug:key>/replay/", views.replay, name="replay"),
    path("<slug:key>/replay/<int:version>/", views.replay, name="moment"),
]
