"""Who gets in, and the real server: behind nginx, with a worker killed, and stopping."""

import io
import re
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from semshift import SemshiftError
from semshift.serving import accounts
from semshift.serving.application import create_server
from semshift.serving.site import Site
from tests.journeys.browsing import downloaded, follow, watched

NOTE = {"action": "note", "word": "mouse", "text": "Seen."}
PASSWORD = "correct horse"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
ELSEWHERE = {"REMOTE_ADDR": "192.0.2.1"}


@pytest.fixture(autouse=True)
def fresh_accounts(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMSHIFT_DATA", str(tmp_path / "home"))


@pytest.fixture
def open_site(served, tmp_path):
    def client(**options):
        server, studies = create_server(Site([served.path], notes=tmp_path / "notes", **options))
        return server.test_client(), studies["study"].study.notebook

    return client


def test_on_loopback_only_this_machine_is_answered(open_site):
    client, _ = open_site()
    assert client.get("/_dash-layout").status_code == 200
    for headers in (
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"X-Forwarded-For": "192.0.2.1"},
    ):
        assert client.get("/_dash-layout", headers=headers).status_code == 403
    assert client.get("/_dash-layout", environ_base=ELSEWHERE).status_code == 403
    assert [client.get(path).status_code for path in ("/nothing", "/download/..", "/assets/../app.py")] == [
        404
    ] * 3
    assert client.post("/act", data="action=note").status_code == 415
    assert client.post("/act", json=NOTE | {"text": "x" * 2_000_000}).status_code == 413


def test_every_route_but_the_health_check_and_the_login_needs_a_login(open_site):
    client, _ = open_site(login=True)
    answered = set()
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"OPTIONS"}:
            reply = client.open(re.sub("<[^>]*>", "changes.csv", rule.rule), method=method, json={})
            if reply.status_code != 401 and not reply.headers.get("Location", "").startswith("/login"):
                answered.add(rule.rule)
    assert answered == {"/login"}
    assert client.get("/healthz", environ_base=ELSEWHERE).text == "ok"


def test_the_token_is_made_once_opens_the_asked_view_and_is_not_guessed(open_site, tmp_path):
    client, notebook = open_site(login=True)
    token = accounts.token()
    login = client.get("/?view=word&word=caf%C3%A9").headers["Location"]
    reply = client.post(login, data={"token": token})
    assert reply.headers["Location"] == "/?view=word&word=caf%C3%A9"
    assert re.search("HttpOnly.*SameSite=Lax", reply.headers["Set-Cookie"])
    client.post("/act", json={"action": "rename", "text": "Ann"})
    client.post("/act", json=NOTE)
    assert notebook.notes()["author"].tolist() == ["Ann"]
    for elsewhere in ("//other.example", "/%5Cother.example", "https://other.example", "/%09/other.example"):
        assert client.get(f"/login?token={token}&next={elsewhere}").headers["Location"] == "/"
    client.post("/logout")
    assert client.post("/act", json=NOTE).status_code == 401
    assert [client.get("/login?token=wrong").status_code for _ in range(6)] == [401] * 5 + [429]
    assert client.get(f"/login?token={token}").status_code == 429
    assert open_site(login=True)[0].get(f"/login?token={token}").status_code == 303
    assert (tmp_path / "home/access/secrets.json").stat().st_mode & 0o777 == 0o600


def test_named_users_sign_their_notes_and_lose_access_when_removed(open_site, cli, monkeypatch, tmp_path):
    client, notebook = open_site(login=True)
    for name in ("Ann", "bo"):
        monkeypatch.setattr("sys.stdin", io.StringIO(PASSWORD + "\n"))
        assert cli("user", "add", name)[0] == 0
    assert PASSWORD not in (tmp_path / "home/access/users.json").read_text()
    assert client.get(f"/login?token={accounts.token()}").status_code == 401
    for name, password, status in (("ann", "wrong", 401), ("cy", PASSWORD, 401), (" ANN", PASSWORD, 303)):
        assert client.post("/login", data={"name": name, "password": password}).status_code == status
    client.post("/act", json={"action": "rename", "text": "bo"})
    client.post("/act", json=NOTE)
    assert notebook.notes()["author"].tolist() == ["ann"]
    cli("user", "remove", "ann")
    assert client.get("/download/changes.csv").status_code == 401
    assert cli("user", "list")[1] == "bo\n"


def test_a_user_whose_name_has_an_accent_stays_logged_in(open_site):
    client, notebook = open_site(login=True)
    accounts.set_user("José", PASSWORD)
    client.post("/login", data={"name": "josé", "password": PASSWORD})
    assert client.post("/act", json=NOTE).status_code == 200
    assert notebook.notes()["author"].tolist() == ["josé"]


def test_a_user_header_counts_only_from_the_named_proxy(open_site):
    client, notebook = open_site(proxies=["10.0.0.0/24"], user_header="X-User")
    proxy, named = {"REMOTE_ADDR": "10.0.0.7"}, {"X-User": "ann", "X-Forwarded-For": "10.0.0.7"}
    assert client.post("/act", json=NOTE, headers=named, environ_base=ELSEWHERE).status_code == 403
    assert client.post("/act", json=NOTE, environ_base=proxy).status_code == 403
    assert client.post("/act", json=NOTE, headers=named, environ_base=proxy).status_code == 200
    assert notebook.notes()["author"].tolist() == ["ann"]
    with pytest.raises(SemshiftError, match="--trusted-proxy"):
        open_site(user_header="X-User")


def test_a_public_server_shows_no_notes_and_starts_no_jobs(browser, served, tmp_path):
    served.notebook.add_note("mouse", "For the team only.", "ann")
    with serving("serve", served.path, "--public") as server, watched(browser, server.address) as page:
        page.goto("/?view=word&word=mouse")
        expect(page.locator(".summary")).to_be_visible()
        assert "For the team" not in page.content()
        page.goto("/?view=usages&word=note")
        expect(page.locator("#main")).to_contain_text("read-only")
        assert page.request.post("/act", data=NOTE).status == 403
        assert page.request.get("/download/verdicts.csv").status == 400
        assert len(server.process.children(recursive=True)) == len(server.process.children()) > 1


def test_replies_are_compressed_confined_and_cached_only_if_static(open_site):
    client, _ = open_site()
    page = client.get("/", headers={"Accept-Encoding": "identity"})
    assert re.search(
        r"script-src 'self' 'unsafe-eval' 'sha256-[^;]*;", page.headers["Content-Security-Policy"]
    )
    assert (
        page.headers["Cache-Control"]
        == client.get("/download/changes.csv").headers["Cache-Control"]
        == "no-store"
    )
    script = client.get(
        re.search(r'src="(/_dash-component-suites[^"]*)', page.text)[1], headers={"Accept-Encoding": "gzip"}
    )
    assert (script.headers["Content-Encoding"], script.cache_control.max_age) == ("gzip", 31536000)


@contextmanager
def nginx(folder, upstream):
    """With the block that the manual gives."""
    manual = (Path(__file__).parents[2] / "docs/deployment.md").read_text("utf-8")
    block = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace("http://127.0.0.1:8050", upstream)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    temporary = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {block} }} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_until(lambda: (folder / "pid").exists())
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def wait_until(condition):
    deadline = time.time() + 60
    while not condition():
        assert time.time() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_two_studies_work_behind_nginx_under_a_prefix_and_the_log_keeps_no_secret(
    browser, served, build, corpus, tmp_path
):
    shutil.copytree(served.path, tmp_path / "all" / "first")
    build(corpus, out=tmp_path / "all" / "zweite ü", periods="20y")
    options = "--prefix", "/semshift", "--trusted-proxy", "127.0.0.1"
    with (tmp_path / "log").open("w") as log, serving("serve", tmp_path / "all", *options, log=log) as server:
        upstream, link = server.address.split("/semshift")
        with nginx(tmp_path, upstream) as front, watched(browser, front) as page:
            page.goto("/semshift" + link)
            page.click("text=zweite")
            expect(page.locator("#head")).to_contain_text("4 periods")
            follow(page, "#changes a.word:text-is('mouse')")
            page.click(".verdicts >> text=unsure")
            expect(page.locator("[aria-pressed=true]")).to_have_text("unsure")
            assert b"cheese" in downloaded(page, "#below .download")
            page.click("header .corpus")
            page.click("text=first")
            expect(page.locator("#head")).to_contain_text("8 periods")
            page.click("text=Sign out")
            expect(page.locator("input[name=token]")).to_be_visible()
    logged = (tmp_path / "log").read_text()
    assert all(
        re.fullmatch(r"\S+ 127.0.0.1 - (GET|POST) \S+ \d{3} \d+ ms", line) for line in logged.splitlines()
    )
    assert "/login 303" in logged
    assert not re.search(f"mouse|{accounts.token()}", logged)


def test_killed_workers_come_back_the_note_is_saved_and_the_server_stops_cleanly(browser, build, corpus):
    study = build(corpus, periods="10y", encoder="context")
    with serving("serve", study.path) as server:
        page = browser.new_page(base_url=server.address)
        page.goto("/?view=word&word=mouse")
        expect(page.locator(".hm image").first).to_be_visible()  # so plotly's script is not cut off
        page.fill("[data-draft]", "Before the crash.")
        workers = server.process.children()
        for process in (server.process, *workers):
            process.suspend()
        with page.expect_request("**/act"):
            page.click("text=Save")
        page.wait_for_timeout(300)
        for worker in workers:
            worker.kill()
        server.process.resume()
        expect(page.locator(".entry p")).to_have_text(["Before the crash."])
        assert study.notebook.notes()["note"].tolist() == ["Before the crash."]

        page.route("**/_dash-update-component*", lambda route: route.fulfill(status=502), times=2)
        page.click("#tabs >> text=Usages")
        expect(page.locator("#trouble")).to_contain_text("Retrying")
        expect(page.locator(".figure-usages .point").first).to_be_visible()
        expect(page.locator("#trouble")).to_be_empty()
        family = server.process.children(recursive=True)
        assert len(family) > len(workers)  # the encoder is among them
        assert urllib.request.urlopen(server.address + "healthz").read() == b"ok"
        page.close()
        server.process.terminate()
        assert server.process.wait(20) == 0
        wait_until(
            lambda: (
                not any(member.is_running() and member.status() != psutil.STATUS_ZOMBIE for member in family)
            )
        )
