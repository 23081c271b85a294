"""Those of allauth's pages that Misfire uses. The ones that send mail exist only if the host has set it up."""

from allauth.account import views
from django.urls import path, re_path

from games.accounts.mailing import needs_mail

urlpatterns = [
    path("signup/", views.signup, name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("password/", views.password_change, name="account_change_password"),
    path("password/set/", views.password_set, name="account_set_password"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("email/", needs_mail(views.email), name="account_email"),
    path("email/confirm/<str:key>/", needs_mail(views.confirm_email), name="account_confirm_email"),
    path("password/reset/", needs_mail(views.password_reset), name="account_reset_password"),
    path("password/reset/sent/", needs_mail(views.password_reset_done), name="account_reset_password_done"),
    path(
        "password/reset/done/",
        needs_mail(views.password_reset_from_key_done),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        needs_mail(views.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
