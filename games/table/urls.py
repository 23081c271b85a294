from django.urls import path

from games.table import views

app_name = "table"

urlpatterns = [
    path("<slug:key>/", views.battle, name="battle"),
    path("<slug:key>/log/<int:before>/", views.earlier_log, name="earlier-log"),
]
