from django.urls import path

from games.stands import views

app_name = "stands"
urlpatterns = [
    path("watch/", views.watch, name="watch"),
]
