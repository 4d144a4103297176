"""What every test shares: seeds, a browser and the served app."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests import serving

os.environ["MPLBACKEND"] = "Agg"

settings.register_profile(
    "cowsbulls",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("cowsbulls")


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium. Open a context of your own, and close it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if serving.find_chromium(playwright) is None:
            pytest.skip(
                "No Chromium, so the browser tests did not run. Put chromium on PATH, "
                "name it in CHROMIUM, or run `playwright install chromium`."
            )
        chromium = serving.launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server():
    """The address of the real app, ending in a slash."""
    with serving.serving() as running:
        yield running.url


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives Chromium")
    config.addinivalue_line("markers", "slow: waits on real timeouts, tabs or other servers")
    config.addinivalue_line("markers", "install: needs an install of its own, or another browser")
    if "s" not in config.option.reportchars:
        config.option.reportchars += "s"


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nCI is set, so a skipped test fails the run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
