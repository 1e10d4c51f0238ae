import struct
from pathlib import Path

from django.contrib.staticfiles import finders


def test_the_manifest_has_icons_of_the_sizes_that_phones_ask_for(client, db):
    assert '<link rel="manifest" href="/manifest.webmanifest">' in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    found = set()
    for icon in manifest["icons"]:
        image = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", image[16:24]))
        found.add((icon["sizes"], icon["purpose"]))
    assert found == {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}


def test_the_offline_page_is_the_same_for_everyone(ann, client, client_of):
    assert client_of(ann).get("/offline/en/").text == client.get("/offline/en/").text
    assert client.get("/offline/xx/").status_code == client.get("/worker.xx.js").status_code == 404
