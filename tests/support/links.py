"""Checks the links between the pages of the manual."""

import re

_LOCAL_LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")


def broken_links(folder):
    """Return each link to a missing file or heading, in the README and docs of this folder."""
    broken = []
    for page in (folder / "README.md", *sorted(folder.glob("docs/*.md"))):
        for file, anchor in _LOCAL_LINK.findall(page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in _anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    return broken


def _anchors(page):
    """Return the anchor of each heading: its words in lower case, joined by hyphens."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
