"""Catalogs, media and strictness."""

import http.server
import json
import threading

import pytest

import ima2ui
from ima2ui import Severity
from streams import FORM, SAMPLES, surface, text


def gauge_catalog(**level):
    gauge = {"type": "object", "properties": {"component": {"const": "Gauge"}, "level": {"type": "number", **level}}}
    return {"catalogId": "com.studio:hud", "components": {"Gauge": gauge}}


def image(url):
    return surface([{"id": "root", "component": "Image", "url": url}])


def test_a_catalog_is_a_dict_or_a_file_and_the_built_in_ones_stay(tmp_path):
    file = tmp_path / "hud.json"
    file.write_text(json.dumps(gauge_catalog()))
    hud = surface([{"id": "root", "component": "Gauge", "level": 3}], name="hud", catalog="com.studio:hud")
    assert ima2ui.check(hud) != []
    for catalog in (gauge_catalog(), file, str(file)):
        assert ima2ui.check([hud, FORM], catalogs=[catalog]) == []


def test_a_keyword_that_is_not_enforced_is_a_warning():
    with pytest.warns(UserWarning, match=r"catalogs\[0\].*'not'"):
        ima2ui.Session(catalogs=[gauge_catalog(**{"not": {"const": 3}})])


def test_strict_refuses_what_is_otherwise_a_warning():
    odd = surface([{**text("root", "Hi"), "colour": "red"}])
    assert {problem.severity for problem in ima2ui.check(odd)} == {Severity.WARNING}
    assert Severity.ERROR in {problem.severity for problem in ima2ui.check(odd, strict=True)}


def test_a_picture_has_the_size_that_was_asked_for(tmp_path):
    picture = ima2ui.render(FORM, width=200, height=150, scale=2)
    assert (picture.width, picture.height, repr(picture)) == (400, 300, "<ima2ui.Picture 400 x 300>")
    picture.save(tmp_path / "form.png")
    assert (tmp_path / "form.png").read_bytes() == picture.png


def test_no_file_is_read_without_a_media_folder(monkeypatch):
    monkeypatch.chdir(SAMPLES)
    assert ima2ui.check(image("media/dawn.webp")) != []
    assert ima2ui.check(image("media/dawn.webp"), media_folder=".") == []


def test_no_server_is_asked_unless_that_is_allowed(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=SAMPLES)

        def log_request(self, *_):
            asked.append(self.path)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        remote = image(f"http://127.0.0.1:{server.server_port}/media/dawn.webp")
        ima2ui.render(remote)
        assert asked == []
        picture = ima2ui.render(remote, allow_remote_media=True)
        server.shutdown()
    assert asked == ["/media/dawn.webp"]
    assert picture == ima2ui.render(image("media/dawn.webp"), media_folder=SAMPLES)
