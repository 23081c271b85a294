from django.urls import path

from games.reports import views

app_name = "reports"
urlpatterns = [
    path("<slug:key>/report/", views.report, name="report"),
]
