from django.urls import path

from games.table import pace, views

app_name = "table"

urlpatterns = [
    path("<slug:key>/", views.battle, name="battle"),
    path("<slug:key>/odds/", pace.rehearsed_odds, name="odds"),
    path("<slug:key>/standing-orders/", pace.standing_orders, name="standing"),
    path("<slug:key>/log/<int:before>/", views.earlier_log, name="earlier-log"),
]
