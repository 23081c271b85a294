import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()  # sets Django up, which the imports below need

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from config.origins import own_pages_only
from games.battles.consumers import BattleConsumer

sockets = URLRouter(
    [
        path("ws/battles/<slug:key>/", BattleConsumer.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
application = ProtocolTypeRouter({"http": pages, "websocket": own_pages_only(AuthMiddlewareStack(sockets))})
