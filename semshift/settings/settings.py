"""Every setting of a build, under the one name it has as a flag, a TOML key and a keyword."""

import re
import unicodedata
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from semshift.errors import SemshiftError
from semshift.settings.presets import Preset, preset_named

LISTS = ("words", "phrases", "stop_words")
READING_SETTINGS = ("text_column", "date_column", "date_order", "encoding", "language", "tokenizer", "where")
_LANGUAGE_CODES = {"english": "en", "eng": "en", "japanese": "ja", "jp": "ja", "chinese": "zh"}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    periods: str | None = Field(
        None,
        description="A width (10y, 6m), START:STOP:YEARS, or edges (1800,1850,1914). Default: automatic.",
    )
    preset: Literal["paper"] | None = Field(None, description="paper: the published method and nothing else.")
    text_column: str | None = Field(None, description="The column of texts, if it has an unusual name.")
    date_column: str | None = Field(None, description="The column of dates, if it has an unusual name.")
    date_order: Literal["dmy", "mdy"] | None = Field(None, description="How to read 03/04/1991.")
    encoding: str | None = Field(None, description="The files' encoding, such as cp1252. Default: detected.")
    language: str | None = Field(None, description="A code such as en, de or ja. Default: detected.")
    tokenizer: Literal["words", "letters", "whitespace"] | None = Field(
        None, description="whitespace takes the text as already tokenised. Default: words."
    )
    where: tuple[str, ...] = Field((), description="Build on a part, as in genre=news. May be repeated.")
    keep_case: bool = Field(False, description="Count Turkey and turkey as two words.")
    lemmas: bool = Field(False, description="Analyse lemmas: the file's own, or else a lemmatiser's.")
    by_pos: bool = Field(False, description="Split words by part of speech, where the corpus has tags.")
    spelling_map: dict[str, str] = Field(
        {}, description="A file with a variant and its standard spelling on each line."
    )
    phrases: tuple[str, ...] = Field(
        (), description="Phrases to count as one word: a file of them, or commas between."
    )
    stop_words: tuple[str, ...] = Field(
        (), description="Words not to analyse or use as contexts: a file, or commas."
    )
    align: bool | None = Field(
        None, description="Rotate your own vectors into one space. Default: if they need it."
    )
    min_count: int = Field(20, ge=1, description="Uses that a word needs in a period. Default: 20.")
    window: int = Field(4, ge=1, le=50, description="Context words on each side. Default: 4.")
    dim: int = Field(100, ge=2, le=1000, description="Dimensions of the vectors. Default: 100.")
    subsample: float | None = Field(
        None, ge=0, le=1, description="Weigh down words more frequent than this, such as 1e-4. Default: off."
    )
    seed: int = Field(0, ge=0, lt=2**31, description="Fixes every random choice. Default: 0.")
    features: Literal["profile", "triangle", "adjacent", "first"] = Field(
        "profile",
        description="What is clustered: our profile of a word's matrices, or cells as in the paper.",
    )
    metric: Literal["cosine", "euclidean"] = Field("cosine", description="The measure in the paper's cells.")
    standardise: bool = Field(True, description="Turn the paper's cells into z-scores within each word.")
    clustering: Literal["ward", "kmeans"] = Field("ward", description="Ward's method or k-means++.")
    clusters: int | None = Field(None, ge=1, le=500, description="How many clusters. Default: by silhouette.")
    threshold: float | None = Field(None, gt=0, description="Cut Ward's tree at this height instead.")
    usages: int | None = Field(
        None,
        ge=0,
        description="Top words whose usages are analysed now; 0 for none. Default: ten minutes' worth.",
    )
    words: tuple[str, ...] = Field(
        (), description="Words that are always analysed: a file, or commas between."
    )
    sample: int = Field(100, ge=5, le=1000, description="Usages of a word from each period. Default: 100.")
    encoder: str | None = Field(None, description="A Hugging Face name, a folder, xl-lexeme or context.")
    device: str | None = Field(
        None, description="Where the encoder runs: cpu, cuda or mps. Default: the fastest."
    )
    workers: int | None = Field(None, ge=1, le=1024, description="Cores to use. Default: all.")
    scheduler: str | None = Field(None, description="The address of a Dask scheduler, to build on a cluster.")

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: dict[str, Any]) -> dict[str, Any]:
        implied = dict(preset_named(given.get("preset")).defaults)
        if {"metric", "standardise"} & given.keys():
            implied["features"] = "triangle"
        return implied | given

    @field_validator(*LISTS, mode="before")
    @classmethod
    def _split(cls, given: Any) -> Any:
        entries = [given] if isinstance(given, str) else given
        return [part.strip() for entry in entries for part in str(entry).split(",") if part.strip()]

    @field_validator("where", mode="before")
    @classmethod
    def _conditions(cls, given: Any) -> Any:
        if isinstance(given, dict):
            given = [f"{name}={value}" for name, value in given.items()]
        conditions = [given] if isinstance(given, str) else given
        if not all("=" in str(condition).strip("=") for condition in conditions):
            raise ValueError("Write FIELD=VALUE, as in genre=news")
        return conditions

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str | None) -> str | None:
        try:
            b"text".decode(name or "utf-8", "replace")
        except LookupError:
            raise ValueError("Try utf-8, cp1252 or cp932") from None
        return name

    @field_validator("language")
    @classmethod
    def _code(cls, name: str | None) -> str | None:
        if not name:
            return name
        code = re.split("[-_]", name.lower())[0]
        return _LANGUAGE_CODES.get(code, code)

    @field_validator("periods", mode="before")
    @classmethod
    def _join_edges(cls, given: Any) -> Any:
        return ",".join(map(str, given)) if isinstance(given, list | tuple) else given

    @model_validator(mode="after")
    def _agree(self) -> "Settings":
        if self.threshold and (self.clusters or self.clustering != "ward"):
            raise SemshiftError("--threshold cuts Ward's tree. Leave out --clusters and --clustering kmeans.")
        if self.preset and self.features == "profile":
            raise SemshiftError("--preset paper has no corrected matrices to profile. Leave out --features.")
        return self

    @property
    def rules(self) -> Preset:
        """What the preset, or the lack of one, decides."""
        return preset_named(self.preset)

    def wanted_values(self) -> dict[str, set[str]]:
        """From `where`: a document needs one of the values of every field."""
        wanted: dict[str, set[str]] = {}
        for condition in self.where:
            name, _, value = condition.partition("=")
            values = wanted.setdefault(name.strip().lower(), set())
            values.add(unicodedata.normalize("NFKC", value).strip().lower())
        return wanted

    def pick(self, *names: str) -> dict[str, Any]:
        """The named settings, as part of a stage's key."""
        return {name: getattr(self, name) for name in names}
