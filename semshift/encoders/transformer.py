"""Any Hugging Face encoder, by name or from a folder."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from semshift.encoders.encoder import XL_LEXEME, Passage
from semshift.encoders.int8 import quantise
from semshift.encoders.pieces import Pieces, marked_pieces, target_pieces
from semshift.errors import EncoderError
from semshift.methods.arrays import Array
from semshift.progress import Advance, ignore

_CPU_BATCH = 10
_ACCELERATOR_BATCH = 128
_FEWEST_LAYERS_TO_CHOOSE = 3
_QUOTED_CHARACTERS = 160

# The 8-bit layers are set up on the first text, and checked on the second.
_CALIBRATION = (
    "The committee met on Tuesday, 4 May 1887, and after a long debate (which nobody enjoyed) it "
    'resolved to build a new bridge over the river. "Why should we pay for it?" asked Mrs. Hale; her '
    "question was never answered. Prices rose, the harvest failed, and many families left for the "
    "coast."
)
_CHECK = (
    "She kept a record of every ship that cleared the harbour, until the war put an end to trade and "
    "to her notebooks."
)


def _pick_device(name: str | None) -> torch.device:
    """The device of this name, or else the best that there is."""
    available = []
    if torch.cuda.is_available():
        available.append("cuda")
    if torch.backends.mps.is_available():
        available.append("mps")
    available.append("cpu")
    if not name:
        return torch.device(available[0])
    kind, _, _ = name.partition(":")
    if kind not in available:
        raise EncoderError(f"This machine has no device called {name}. Leave out --device, or give cpu.")
    return torch.device(name)


def _from_pretrained(name: str, revision: str | None, *, offline: bool) -> tuple[Any, Any]:
    options: dict[str, Any] = {"revision": revision, "trust_remote_code": False, "local_files_only": offline}
    model = transformers.AutoModel.from_pretrained(name, dtype=torch.float32, **options)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    return tokenizer, model


def _load(name: str, revision: str | None) -> tuple[Any, Any]:
    """Return the tokeniser and the model."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with suppress(OSError, ValueError):  # a model on disk needs no network, nor any wait for one
        return _from_pretrained(name, revision, offline=True)
    try:
        return _from_pretrained(name, revision, offline=False)
    except Exception as error:  # the hub, its HTTP client and each model raise different kinds
        first_line, _, _ = str(error).strip().partition("\n")
        raise EncoderError(
            f"Cannot load the model {name}. Check its name and the connection to huggingface.co, "
            "then try again. To work offline, build with --encoder FOLDER, "
            f"or with the rougher --encoder context. (Cause: {first_line[:_QUOTED_CHARACTERS]})"
        ) from error


def _revision_of(name: str, asked: str | None) -> str | None:
    """The hub's commit, which names the folder that its files are kept in. A local model has none."""
    if Path(name).is_dir():
        return None
    config = transformers.utils.cached_file(name, "config.json", revision=asked, local_files_only=True)
    if not config:
        return None
    return Path(config).parent.name


def _drop_last_layer(model: torch.nn.Module, depth: int) -> None:
    """Each architecture has a different name for its list of layers, so it is known by its length."""
    for module in model.modules():
        if isinstance(module, torch.nn.ModuleList) and len(module) == depth:
            del module[-1]
            return


class TransformerEncoder:
    """A usage's vector is the mean, over some layers and some pieces, of the model's hidden states."""

    def __init__(
        self, name: str, *, revision: str | None = None, device: str | None = None, workers: int | None = None
    ) -> None:
        self._device = _pick_device(device)
        if name.lower() == "xl-lexeme":
            name = XL_LEXEME
        marks_target = "xl-lexeme" in Path(name).name.lower()
        self._pieces_of = marked_pieces if marks_target else target_pieces

        self._tokenizer, model = _load(name, revision)
        if not marks_target and not self._tokenizer.is_fast:
            raise EncoderError(
                f"The tokeniser of {name} gives no character offsets, so a word cannot be found among "
                "its pieces. Choose a model with a fast tokeniser, such as FacebookAI/xlm-roberta-base."
            )
        self.revision: str | None = _revision_of(name, revision)

        depth = model.config.num_hidden_layers
        if model.config.is_encoder_decoder:
            model = model.get_encoder()
        self._model = model.eval().to(self._device)

        # Hidden state 0 is the embeddings, so state `depth` is the last layer's.
        if marks_target or depth < _FEWEST_LAYERS_TO_CHOOSE:
            self._layers = slice(depth, depth + 1)
        else:
            # The top third, less the last layer: that one adds nothing, so it is not run.
            lowest = min(math.ceil(2 * depth / 3), depth - 1)
            self._layers = slice(lowest, depth)
            _drop_last_layer(self._model, depth)

        if self._device.type == "cpu":
            self._workers = workers or torch.get_num_threads()
            self._batch_size = _CPU_BATCH
            with torch.inference_mode():
                quantise(self._model, lambda: self._read(_CALIBRATION), lambda: self._read(_CHECK))
        else:
            self._workers = 1
            self._batch_size = _ACCELERATOR_BATCH

    def _states(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The mean of the chosen layers, from (passages, pieces) to (passages, pieces, dim)."""
        output = self._model(
            input_ids=ids.to(self._device), attention_mask=mask.to(self._device), output_hidden_states=True
        )
        return torch.stack(output.hidden_states[self._layers]).mean(dim=0)

    def _read(self, text: str) -> torch.Tensor:
        """The states (pieces, dim) of one text, without the special piece at each end."""
        ids = torch.tensor([self._tokenizer(text)["input_ids"]])
        [states] = self._states(ids, torch.ones_like(ids))
        return states[1:-1]

    @torch.inference_mode()
    def _encode_batch(self, batch: list[Pieces]) -> Array:
        longest = max(len(pieces.ids) for pieces in batch)
        padding = self._tokenizer.pad_token_id or 0
        ids = torch.full((len(batch), longest), padding)
        mask = torch.zeros_like(ids)
        pooling = torch.zeros(len(batch), 1, longest)
        for row, pieces in enumerate(batch):
            length = len(pieces.ids)
            ids[row, :length] = torch.tensor(pieces.ids)
            mask[row, :length] = 1
            pooling[row, 0, pieces.pooled] = 1 / (pieces.pooled.stop - pieces.pooled.start)
        vectors = pooling.to(self._device) @ self._states(ids, mask)
        return vectors.squeeze(1).cpu().numpy()

    def encode(self, passages: Sequence[Passage], advance: Advance = ignore) -> Array:
        """One vector for each passage's match; shape (passages, dim)."""
        all_pieces = self._pieces_of(self._tokenizer, passages)
        # Passages of like length share a batch, so that little of it is padding.
        longest_first = np.argsort([-len(pieces.ids) for pieces in all_pieces], kind="stable")
        ordered = [all_pieces[index] for index in longest_first]
        size = self._batch_size
        batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]

        vectors = []
        threads_before = torch.get_num_threads()
        # A batch for each core beats all cores on each batch, and rounds alike on any number.
        pool = ThreadPoolExecutor(self._workers, initializer=torch.set_num_threads, initargs=(1,))
        try:
            for encoded in pool.map(self._encode_batch, batches):
                vectors.append(encoded)
                advance(len(encoded))
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads_before)
        original_order = np.argsort(longest_first)
        return np.concatenate(vectors)[original_order]
