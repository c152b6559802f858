"""Small files in each format, and ways to write, read and look at them."""

import pandas as pd
import pyarrow as pa

from semshift.corpus.collection import Collection
from semshift.corpus.tokens.tagged import join_tagged
from semshift.corpus.tokens.tokenizers import tokenise
from semshift.settings import make_settings

TABLE = pd.DataFrame(
    {
        "id": ["a", "b", "c"],
        "date": ["1850", "1900-02-03", "1950"],
        "text": ['He said "déjà vu"; then, left.\nIt’s over.', "null", "The café was naïve."],
        "genre": ["NA", "news", "news"],
    }
)
_SPACED_CONLLU = """# newdoc id = one
# meta::dateCollected = 2021-01-01
# meta::dateCreated = 1974
# sent_id = 1
1 The the DET _ _ _ _ _ _
2 children child NOUN _ _ _ _ _ _
3 went go VERB _ _ _ _ _ _
4-5 zum _ _ _ _ _ _ _ _
4 zu zu ADP _ _ _ _ _ _
5 dem der DET _ _ _ _ _ _
5.1 ghost ghost X _ _ _ _ _ _
6-7 can't _ _ _ _ _ _ _ SpaceAfter=No
6 ca can AUX _ _ _ _ _ _
7 n't not PART _ _ _ _ _ _
8 . . PUNCT _ _ _ _ _ _

# newdoc id = two
# date = 1990
1 Go go VERB _ _ _ _ _ _
"""
CONLLU = "\n".join(
    line if line.startswith("#") else line.replace(" ", "\t") for line in _SPACED_CONLLU.split("\n")
)
VERTICAL = """<corpus>
<doc id="one" year="1974" genre="a &amp; b">
<p>
The\tDT\tthe-x
children\tNNS\tchild-n
went\tVVD\tgo-v
<g/>
-\t:\t--x
&lt;\tSYM\t&lt;-x
</p>
<p>
Home\tNN\thome-n
.\tSENT\t.-x
</p>
</doc>
\x20\x20
</corpus>
"""
WLP_GAP = ["@\t\0\tii"] * 10
_WLP_LINES = [
    "@@10\t\0\t\0",
    "The\tthe\tat",
    "children\tchild\tnn2",
    "went\tgo\tvvd",
    *WLP_GAP,
    "q!\t\0\t\0",
    "<p>\t\0\tnull",
    "Zork\t\0\tnp1",
    ".\t.\ty",
    "##11\t\0\t\0",
    "End\tend\tnn1",
]
WLP = "".join(f"{line}\r\n" for line in _WLP_LINES)
TEI = """<?xml version="1.0"?>{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>A Tale</title></titleStmt><publicationStmt><date when="2021"/></publicationStmt><sourceDesc>
<bibl><date>1920</date></bibl><bibl type="firstEdition"><date>1897</date></bibl>
</sourceDesc></fileDesc></teiHeader>
<text><front><p>Preface</p></front><body><head>One</head>
<p>A <choice><sic>mosue</sic><corr>mouse</corr></choice><note>gloss</note>
 ran a-<lb break="no"/>way{entity}.</p></body></text></TEI>"""
JAPANESE = "吾輩は猫である。😀名前はまだ無い。"
CHINESE = "我们在北京学习语言。"


def read(path, **given):
    return list(Collection(path, make_settings(**given)).documents())


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_folder(folder, files):
    for name, content in files.items():
        write_file(folder / name, content)
    return folder


def read_file(path, content):
    """The documents of a file with this content."""
    return read(write_file(path, content))


def cut_spans(text, starts, lengths):
    return [text[start : start + length] for start, length in zip(starts, lengths, strict=True)]


def words_and_lemmas(document):
    """For each token of an annotated document: what stands at its span, and its lemma."""
    found = join_tagged([document.tagged])
    words = cut_spans(document.text, found.starts, found.lengths)
    lemmas = found.forms["lemma"].take(found.tokens).to_pylist()
    return list(zip(words, lemmas, strict=True))


def checked_tokens(texts, tokenizer="words"):
    """Each text's tokens, cut from it by their spans; they must equal the stored forms."""
    found = tokenise(pa.array(texts, pa.large_string()), tokenizer)
    forms = found.forms["form"].take(found.tokens).to_pylist()
    assert found.offsets[-1] == len(forms)
    tokens_by_text = []
    for number, text in enumerate(texts):
        in_text = slice(found.offsets[number], found.offsets[number + 1])
        tokens = cut_spans(text, found.starts[in_text], found.lengths[in_text])
        assert tokens == forms[in_text]
        tokens_by_text.append(tokens)
    return tokens_by_text
