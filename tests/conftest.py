"""Fixtures that tests of all three packages share."""

import gc
import json
import shutil
import subprocess
import unicodedata
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from verify.cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws the constants of whatever local modules are loaded, so the examples of a
# test would depend on the tests before it. It has no setting for that.
providers._get_local_constants = lambda: providers._local_constants

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """Each test has a folder of its own for cached proofs, which is made only if it is used."""
    folder = tmp_path_factory.getbasetemp() / "caches" / uuid.uuid4().hex
    monkeypatch.setenv("NOISYPAC_CACHE", str(folder))
    return folder


@pytest.fixture(autouse=True)
def own_heap():
    """The collector sees only what this test makes, as in a worker.

    A pass over all that earlier tests left takes seconds, which runs out the prover's brief tries.
    """
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public data with known answers, which lies beside the checkout."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data in ../shared/data is absent")
    return folder


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run a `noisypac` command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Open a file in Chromium. The test fails if the page errs or asks for anything else."""
    faults, pages = [], []

    def call(path, **options):
        page = browser.new_page(**options)
        address = Path(path).resolve().as_uri()
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda line: line.type != "error" or faults.append(line.text))
        page.goto(address)
        pages.append(page)
        return page

    yield call
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def printed():
    """Print an open page to PDF, and give the text that stands on the paper."""
    if shutil.which("pdftotext") is None:
        pytest.skip("needs poppler's pdftotext on PATH")

    def call(page, paper="A4"):
        command = ["pdftotext", "-layout", "-", "-"]
        done = subprocess.run(
            command, input=page.pdf(format=paper), capture_output=True, check=True
        )
        return unicodedata.normalize("NFKC", done.stdout.decode())

    return call
