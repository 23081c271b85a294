"""The WebSocket of a campaign page. It sends only the latest version, and the page then fetches itself again."""

import asyncio
from contextlib import suppress
from typing import Any, cast

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.http import Http404

from games.accounts.models import Visitor
from games.campaigns import services, store
from games.campaigns.access import visit
from games.limits.callers import TooMuch
from games.live.upkeep import HEARTBEAT
from games.table.fragments import fragment
from games.workers import pubsub
from games.workers.threads import in_worker


class CampaignConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # `pubsub` listens for the whole process
    _following: asyncio.Task[None] | None = None
    _told = 0

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:  # `disconnect` is not called after an error
            if self._following:
                self._following.cancel()

    async def connect(self) -> None:
        self._key = self.scope["url_route"]["kwargs"]["key"]
        if not await in_worker(self._version):
            await self.close()
            return
        await self.accept()
        self._following = asyncio.create_task(self._keep_up())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        raise TooMuch("A campaign's socket takes no messages.")

    async def _keep_up(self) -> None:
        """Passes on each notice, and polls at intervals, since notices can be lost."""
        with pubsub.queue_of(store.topic_of(self._key)) as notices:
            while True:
                with suppress(DatabaseError):  # which the periodic jobs report
                    await self._tell(await in_worker(self._version))
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):
                        while True:
                            await self._tell((await notices.get())["version"])

    def _version(self) -> int:
        """Returns the campaign's version, or 0 if the visitor may not follow it."""
        try:
            campaign = visit(cast(Visitor, self.scope["user"]), self._key).campaign
        except Http404:
            return 0
        services.keep_time(campaign)
        return campaign.version

    async def _tell(self, version: int) -> None:
        if not version or version > self._told:
            self._told = max(version, self._told)
            await self.send(fragment("campaign", {"version": version}))
