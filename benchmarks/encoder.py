"""The default encoder, against a plain transformers loop on the same usages."""

import numpy as np
import torch
import transformers

from benchmarks import corpora
from benchmarks.measure import Inputs, header, row, seconds
from semshift.encoders.encoder import Passage
from semshift.encoders.model import Model, load_model
from semshift.usages.embedding import passages_of

WINDOW, BATCH = 64, 32


def plain_loop(tokenizer, model, passages: list[Passage]) -> list[torch.Tensor]:
    """float32, batches of 32 in corpus order, one pass a usage, windows of 64 pieces."""
    vectors = []
    for start in range(0, len(passages), BATCH):
        windows, spans = [], []
        for passage in passages[start : start + BATCH]:
            texts = (
                " ".join(passage.left.split()),
                " " + passage.match,
                " " + " ".join(passage.right.split()),
            )
            left, target, right = (tokenizer(text, add_special_tokens=False)["input_ids"] for text in texts)
            left = left[-((WINDOW - 2 - len(target)) // 2) :]
            windows.append(
                [tokenizer.cls_token_id, *(left + target + right)[: WINDOW - 2], tokenizer.sep_token_id]
            )
            spans.append(slice(1 + len(left), 1 + len(left) + len(target)))
        with torch.inference_mode():
            states = model(
                **tokenizer.pad({"input_ids": windows}, return_tensors="pt"), output_hidden_states=True
            ).hidden_states
        vectors += [
            pieces[span].mean(dim=0)
            for pieces, span in zip(torch.stack(states[-4:]).mean(dim=0), spans, strict=True)
        ]
    return vectors


def run(inputs: Inputs) -> None:
    study = corpora.study_with_usages(inputs)
    random = np.random.default_rng(7)
    encoder = load_model(Model(study.manifest.encoder, study.manifest.encoder_revision))
    words = random.choice(study.words[100:800], 5, replace=False).tolist()
    passages = passages_of(study.concordance(words[0]).sample(320, random_state=7).sort_index())
    tokenizer, model = (
        kind.from_pretrained(study.manifest.encoder)
        for kind in (transformers.AutoTokenizer, transformers.AutoModel)
    )
    plain, ours = (
        seconds(lambda: plain_loop(tokenizer, model, passages)),
        seconds(lambda: encoder.encode(passages)),
    )
    header("Encoding", "Usages a second", "Times as fast")
    row("Plain loop", f"{len(passages) / plain:.1f}", "1.0")
    row("Ours", f"{len(passages) / ours:.1f}", f"{plain / ours:.1f}")

    def ask(word: str) -> float:
        return seconds(lambda: study.usage_shift(word, *study.pair_of(word)))

    ask(words[1])
    header("`Study.usage_shift`, model loaded", "Seconds, worst of three")
    row("A new word", f"{max(map(ask, words[2:])):.2f}")
    row("A known word", f"{max(map(ask, words[2:])):.3f}")
