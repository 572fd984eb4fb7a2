"""Training spaCy's tagger, morphologizer, lemmatizer and parser on Docs with merged labels."""

import random
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, load_model_from_config, registry
from thinc.api import Config
from tqdm import tqdm

from spacy_mwe.doc.mwe import SPANS_KEY
from spacy_mwe.network.blas import one_thread
from spacy_mwe.network.encoder import set_tensor_width
from spacy_mwe.pipelines import use_gpu
from spacy_mwe.transformer.factory import REQUIREMENTS, find_transformer

EPOCHS = 40
# A tiny corpus still needs some hundreds of updates; a large one must fit in minutes.
MIN_WORDS, MAX_WORDS = 200_000, 1_000_000
# The learning rate falls to zero, so only late checkpoints are worth comparing.
_CHECKPOINTS = (0.7, 0.8, 0.9, 1.0)


def default_budget(docs: Iterable[Sized]) -> int:
    """How many words to train on, counting repeats."""
    return max(MIN_WORDS, min(MAX_WORDS, EPOCHS * sum(map(len, docs))))


def make_example(nlp: Language, reference: Doc) -> Example:
    """As `spacy.Corpus` does: gold words if the Doc's spaces are unknown, else its raw text."""
    if reference.has_unknown_spaces:
        return Example(Doc(nlp.vocab, words=[token.text for token in reference]), reference)
    return Example(nlp.make_doc(reference.text), reference)


def new_network(config: Config, gpu_id: int = -1) -> Language:
    """An untrained pipeline."""
    fix_random_seed(config["system"]["seed"])
    nlp = load_model_from_config(config, auto_fill=True)
    if transformer := find_transformer(nlp):
        transformer.encoder.load_pretrained()
        set_tensor_width(nlp.get_pipe("tok2vec").model, transformer.encoder.width)  # type: ignore
        nlp.meta["requirements"] = REQUIREMENTS
    use_gpu(nlp, gpu_id)
    return nlp


def fit(
    nlp: Language,
    examples: Sequence[Example],
    words: int,
    title: str,
    dev: Sequence[Example] = (),
) -> None:
    """Train on this many words. With `dev`, keep the checkpoint that has the best MWE F1."""
    config = nlp.config.interpolate()["training"]
    steps = max(1, words // config["batcher"]["size"])
    schedule = config["optimizer"]["learn_rate"]
    if isinstance(schedule, dict) and "total_steps" in schedule:
        schedule["total_steps"] = steps + 1
    parts = registry.resolve({name: config[name] for name in ("optimizer", "batcher")})
    optimizer = parts["optimizer"]
    checkpoints = {round(share * steps) for share in _CHECKPOINTS} if dev else set()
    best: tuple[float, bytes] | None = None

    batches = islice(parts["batcher"](_epochs(examples, config["seed"])), steps)
    progress = tqdm(batches, desc=title, total=steps, unit="step", mininterval=1)
    with progress, one_thread():
        for step, batch in enumerate(progress, 1):
            nlp.update(batch, drop=config["dropout"], sgd=optimizer)
            optimizer.step_schedules()
            if step in checkpoints:
                score = nlp.evaluate(dev)["mwe_f"]
                progress.set_postfix_str(f"dev MWE F1 {100 * score:.1f}", refresh=False)
                if best is None or score >= best[0]:
                    best = score, save_weights(nlp)
    if best:
        load_weights(nlp, best[1])


def save_weights(nlp: Language) -> bytes:
    return nlp.to_bytes(exclude=["vocab", "tokenizer", "meta.json", *nlp.disabled])


def load_weights(nlp: Language, weights: bytes) -> None:
    nlp.from_bytes(weights, exclude=["vocab", "tokenizer", "meta.json", *nlp.disabled])


def _epochs(examples: Sequence[Example], seed: int) -> Iterator[Example]:
    # Marks are rare among labels, so the Docs that have some come round twice.
    epoch = [*examples, *(eg for eg in examples if eg.reference.spans.get(SPANS_KEY))]
    shuffler = random.Random(seed)
    while epoch:
        shuffler.shuffle(epoch)
        yield from epoch
