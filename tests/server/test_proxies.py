"""The real app behind real proxies on this computer: nginx with a login, and JupyterHub's."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.server.network import Network
from tests.server.nginx import nginx
from tests.serving import free_port, running

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "serving.md"


def test_an_expired_login_leads_to_the_login_and_loses_no_move(browser, server, tmp_path):
    with (
        nginx(server, tmp_path) as proxy,
        Network(proxy.url) as network,
        Player(browser, network.url + "#game") as player,
    ):
        player.ready()
        assert sum(size for _, _, size in proxy.requests()) < 1_500_000
        for turns, (status, word) in enumerate([(401, "pats"), (302, "lode")], 1):
            network.cut()
            player.page.keyboard.type(word + "\n")
            with proxy.answering(status):
                network.come_back()
                expect(player.page.get_by_role("link", name="Log in")).to_be_visible()
            player.page.get_by_role("link", name="Log in").click()
            player.ready().tab("Game")
            player.expect_turns("Game", turns)
        assert [word for word, _ in player.board("Game")] == ["pats", "lode"]

        # A proxy whose server is down has no page worth a reload, and is asked ever less often.
        before = len(proxy.requests())
        with proxy.answering(502):
            network.cut()
            network.come_back()
            player.page.wait_for_timeout(6000)
            expect(player.page.locator("#cb-notice")).to_contain_text("Reconnecting")
            looks = [method for method, *_ in proxy.requests()[before:]].count("HEAD")
        assert 0 < looks <= 11
        expect(player.page.locator("#cb-notice")).to_be_hidden()
        player.ready().expect_turns("Game", 2)


def test_the_manuals_recipe_for_jupyterhub_serves_any_user_name(browser, tmp_path, monkeypatch):
    (recipe,) = re.findall(r"```python\n(c\.ServerProxy.*?)```", MANUAL.read_text("utf-8"), re.S)
    (tmp_path / "jupyter_server_config.py").write_text(recipe, encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    # The hub starts each user's server under a prefix that it escapes like this.
    prefix = f"/user/{quote('renée lee+lab@uni.edu', safe='@~')}/"
    command = [
        *(sys.executable, "-m", "jupyter_server", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={free_port()}", f"--ServerApp.base_url={prefix}", "--IdentityProvider.token=t"),
    ]
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    with running(command, env=dict.fromkeys(places, str(tmp_path))) as hub:
        home = hub.url.partition("/user/")[0] + prefix
        with Player(browser, home + "?token=t") as player:
            player.page.goto(home + "cowsbulls/#game")
            player.ready().guess("pats")
            player.reload().expect_turns("Game", 1)
            # The manifest too is behind the login.
            read = player.context.new_cdp_session(player.page).send("Page.getAppManifest")
            assert read["manifest"]["startUrl"] == home + "cowsbulls/"
            assert "Cows and Bulls" in read["data"]
