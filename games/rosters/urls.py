from django.urls import path

from games.rosters import views

app_name = "rosters"
urlpatterns = [
    path("", views.armies, name="armies"),
    path("<slug:slug>/", views.army, name="army"),
]
