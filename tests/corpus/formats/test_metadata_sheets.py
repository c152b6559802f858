import zipfile

from tests.corpus.helpers import read, write_folder

FILES = {
    "1950s/a.txt": "one",
    "b_1936.txt": "two",
    "c.txt": "three",
    "._c.txt": "junk",
    "README.txt": "about",
    "list.csv": "Title\nFile;Year;Author\nC.TXT;1999;Ann\n",
    "picture.png": "x",
}


def test_a_folder_is_dated_by_names_folders_or_a_sheet_also_inside_a_zip(tmp_path):
    folder = write_folder(tmp_path / "folder", FILES)
    zipped = tmp_path / "export_2024.zip"
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, text in FILES.items():
            archive.writestr(f"export_2024/{name}", text)
    for path in (folder, zipped):
        found = [(document.text, document.date, document.metadata) for document in read(path)]
        assert found == [("one", "1950s", {}), ("two", "1936", {}), ("three", "1999", {"Author": "Ann"})]

    from_two_paths = read([folder / "1950s", folder / "b_1936.txt"])
    assert [document.date for document in from_two_paths] == ["1950s", "1936"]


def test_every_row_of_a_long_sheet_is_used(tmp_path):
    years = range(1900, 2020)
    files = {f"text{chr(97 + year % 26)}{chr(97 + year // 26 % 26)}.txt": str(year) for year in years}
    sheet = "file,year\n" + "".join(f"{name},{year}\n" for name, year in files.items())
    documents = read(write_folder(tmp_path / "folder", files | {"sheet.csv": sheet}))
    assert sorted((document.text, document.date) for document in documents) == [
        (str(year),) * 2 for year in years
    ]
