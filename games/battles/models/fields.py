"""A model field for text that is stored compressed."""

import zlib

from django.db import models


class CompressedTextField(models.TextField[str, str]):
    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes, *_: object) -> str:
        return zlib.decompress(value).decode()

    def get_prep_value(self, value: str) -> bytes:
        return zlib.compress(value.encode(), zlib.Z_BEST_SPEED)
