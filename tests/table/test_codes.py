import pytest

from cribbage.errors import CribbageError
from cribbage.table.codes import Link, read_link

URL = "https://cards.test/one/"
CODE = "K7QM-3XWD"


@pytest.mark.parametrize("link", [Link(URL, CODE), Link(URL, CODE, "ab12")])
def test_a_link_is_read_as_it_is_written_whole_or_by_its_end(link):
    assert read_link(f"<{link}>.") == link
    assert read_link(str(link).partition("#")[2]) == link._replace(url=None)


def test_an_address_alone_is_no_link():
    with pytest.raises(CribbageError, match="no room code"):
        read_link(URL)
