import pytest

from semshift import SemshiftError
from tests.corpus.helpers import TEI, read_file, write_file


def assert_is_the_tale(document, text):
    assert document.date == "1897"
    assert document.text == text
    assert document.metadata == {"title": "A Tale"}


def test_tei_takes_the_first_editions_date_and_the_editors_reading(tmp_path):
    [document] = read_file(tmp_path / "a.xml", TEI.format(doctype="", entity=""))
    assert_is_the_tale(document, "One\n\nA mouse ran away.")


def test_no_entity_is_expanded(tmp_path):
    secret = write_file(tmp_path / "secret", "SECRET")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    [document] = read_file(tmp_path / "a.xml", TEI.format(doctype=doctype, entity="&x;"))
    assert_is_the_tale(document, "One\n\nA mouse ran away .")


def test_xml_nested_past_the_limit_is_refused(tmp_path):
    with pytest.raises(SemshiftError, match="256 levels"):
        read_file(tmp_path / "deep.xml", "<TEI>" + "<p>" * 300 + "</p>" * 300 + "</TEI>")
