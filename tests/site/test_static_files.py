"""Static files and pages on their way to a browser: compressed, kept for good, and named in good time."""

import gzip
import zlib

import pytest
from django.templatetags.static import static

from config import static_files
from tests.server import ROOT

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", ["vendor/htmx.min.js", "css/site.css"])
def test_a_static_file_is_compressed_whole_and_kept_for_good(client, name):
    response = client.get(static(name), headers={"Accept-Encoding": "gzip"})
    assert response["Cache-Control"] == "max-age=31536000, public, immutable"
    assert response["Content-Encoding"] == "gzip"
    assert zlib.decompress(response.content, wbits=31) == (ROOT / "static" / name).read_bytes()
    assert client.get(static(name)).content == (ROOT / "static" / name).read_bytes()


@pytest.mark.parametrize("address", ["/static/000000000000/js/site.js", "/static/js/site.js"])
def test_an_address_of_another_version_or_none_is_served_but_not_to_keep(client, address):
    response = client.get(address)
    assert (response.status_code, response["Cache-Control"]) == (200, "max-age=60, public")


def test_a_missing_file_is_not_kept(client):
    response = client.get(static("js/nothing.js"))
    assert response.status_code == 404
    assert "immutable" not in response.get("Cache-Control", "")


def test_an_edit_changes_the_version(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    versions = []
    for text in ("one", "two", "one"):
        (tmp_path / "site.css").write_text(text)
        versions.append(static_files.version.__wrapped__())
    assert versions[0] == versions[2] != versions[1]


def test_a_developer_is_given_plain_addresses(settings):
    settings.DEBUG = True
    assert static("js/site.js") == "/static/js/site.js"


def test_a_page_is_compressed(client):
    assert b"<title>" in gzip.decompress(client.get("/", headers={"Accept-Encoding": "gzip"}).content)
