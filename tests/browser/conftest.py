import pytest

from tests.drive import Visitor, chromium, published, server


@pytest.fixture(scope="session")
def app():
    with server() as process:
        yield process


@pytest.fixture(scope="session")
def site():
    with published() as process:
        yield process


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(app, browser):
    """Open a link in a fresh profile. Any console error, outside request or traceback fails."""
    visitors, logged = [], len(app.log())

    def open_link(link="/", **options):
        visitors.append(visitor := Visitor(browser, **options))
        return visitor.open(link if "://" in link else app.url + link)

    yield open_link
    for visitor in visitors:
        visitor.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
    assert "Traceback" not in app.log()[logged:]
