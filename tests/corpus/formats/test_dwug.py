from tests.corpus.helpers import read, write_folder


def test_a_dwug_folder_is_a_corpus(tmp_path):
    uses = 'identifier\tdate\tgrouping\tcontext\nu1\t1850\t1\t"A plane\nu2\t\t1960-2010\tflew"\n'
    files = {"data/plane/uses.csv": uses, "data/plane/judgments.csv": "a\tb\n", "LICENSE.txt": "x"}
    documents = read(write_folder(tmp_path, files))
    found = [(document.id, document.date, document.text) for document in documents]
    assert found == [("u1", "1850", '"A plane'), ("u2", "1960-2010", 'flew"')]
