"""All that the manual links to or names is there."""

import re

import pytest

from pages import CHECKOUT, CODE_SPAN, PAGES, blocks, inline_code, name_of, prose

#: The tests touch no network, so an address is held to those that are known to be right.
WEBSITES = {"https://a2ui.org", "https://mamba.readthedocs.io", "https://vcpkg.io"}
FOLDERS = ("assets", "catalog", "cmake", "docs", "protocol", "renderer", "samples", "src", "tests", "third_party")
each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", CODE_SPAN.sub("code", prose(page)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def words():
    """All that the sources and the build files have."""
    patterns = ("CMakeLists.txt", "*.cmake", "*.[ch]pp", "*.h", "*.py")
    files = [path for top in FOLDERS for pattern in patterns for path in (CHECKOUT / top).rglob(pattern)]
    own = [path for path in files if "node_modules" not in path.parts and path.parent.name != "manual"]
    return {word for path in [CHECKOUT / "CMakeLists.txt", *own] for word in re.findall(r"\w+", path.read_text())}


@each_page
def test_links_lead_somewhere(page):
    for link in links(page):
        if "://" in link:
            assert link in WEBSITES
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = CHECKOUT / "README.md"
    assert set(PAGES) - {CHECKOUT / link.partition("#")[0] for link in links(readme)} == {readme}


def test_every_picture_is_shown():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert set((CHECKOUT / "docs/images").iterdir()) - shown == set()


@each_page
def test_paths_and_headers_exist(page):
    for code in inline_code(page):
        if re.fullmatch(rf"({'|'.join(FOLDERS)})/[\w./-]*", code):
            assert (CHECKOUT / code).exists(), code
    headers = {path.name for top in FOLDERS for path in (CHECKOUT / top).glob("**/include/ima2ui/*")}
    assert set(re.findall(r"<ima2ui/(\S+?)>", page.read_text())) - headers == set()


@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "CHANGELOG.md"], ids=name_of)
def test_names_exist(page, words):
    code = " ".join([*inline_code(page), *(block.text for block in blocks(page))])
    named = re.findall(r"\bIMA2UI_\w*[A-Z]\b|(?<=::)\w+|\bima2ui_\w+", code)
    # That is a file of the reader's.
    assert set(named) - words <= {"ima2ui_zones"}
