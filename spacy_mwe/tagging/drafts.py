"""Sentences for someone to annotate: chosen, put in order, and with or without first guesses."""

import heapq
import json
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from dataclasses import astuple, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from spacy_mwe.corpus.docs import join_at_ordinals
from spacy_mwe.corpus.save import FOR_ANNOTATORS
from spacy_mwe.corpus.sentence import Annotation, Contraction, Provenance, Sentence, Word
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.jobs.run import Shard, run_shards
from spacy_mwe.lang.blank import blank_pipeline
from spacy_mwe.pipelines import load_pipeline
from spacy_mwe.tagging.doubt import doubt_of, with_near_misses
from spacy_mwe.tagging.sharded import cut_shards
from spacy_mwe.tagging.stream import OpenInputs, tag_items

Language.component("mwe_join_at_ordinals", func=join_at_ordinals)


class Draft(NamedTuple):
    sentence: Sentence
    doubt: float


def load_splitter(name: str, is_language: bool) -> Language:
    """A pipeline, or else a language's rules, to find words and sentences with."""
    nlp = blank_pipeline(name) if is_language else load_pipeline(name)
    assigned = {what for pipe in nlp.pipe_names for what in nlp.get_pipe_meta(pipe).assigns}
    if not assigned & {"token.is_sent_start", "doc.sents"}:
        nlp.add_pipe("sentencizer")
        nlp.add_pipe("mwe_join_at_ordinals")
    return nlp


def make_drafts(
    loader: Loader,
    sources: OpenInputs,
    *,
    with_doubts: bool = False,
    retokenize: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    resume_folder: Path | None = None,
) -> Generator[Draft, None, None]:
    """Every sentence of the sources with its MWEs, in order, and with an id of its own."""
    work = partial(_draft_shard, loader, retokenize, with_doubts)
    shards = cut_shards(sources)
    uses: Counter[str] = Counter()
    for result in run_shards(work, shards, jobs=jobs, scheduler=scheduler, folder=resume_folder):
        for sentence, doubt in map(_unpack, result.splitlines()):
            # Two files may have one name, and two paragraphs of a page one line.
            uses[id := sentence.id] += 1
            yield Draft(
                replace(sentence, id=f"{id}.{uses[id]}") if uses[id] > 1 else sentence, doubt
            )


def choose_drafts(
    drafts: Iterable[Draft], *, unsure_first: bool, limit: int | None, skip: Iterable[Sentence]
) -> Iterator[Sentence]:
    """At most `limit` sentences, less those in `skip`. With `unsure_first`, each only once."""
    known = {sentence.fingerprint for sentence in skip}

    def new() -> Iterator[Draft]:
        for draft in drafts:
            if (fingerprint := draft.sentence.fingerprint) not in known:
                known.update([fingerprint] if unsure_first else [])
                yield draft

    def sureness(draft: Draft) -> float:
        return -draft.doubt

    chosen: Iterable[Draft] = islice(new(), limit)
    if unsure_first:
        chosen = heapq.nsmallest(limit, new(), sureness) if limit else sorted(new(), key=sureness)
    return (draft.sentence for draft in chosen)


def as_written(sentence: Sentence, format: str, blank: bool) -> Sentence:
    """What was found is only a guess in an annotator's format, and with `blank` it is left out."""
    sentence = replace(sentence, mwes=None) if blank else sentence
    return sentence.as_unchecked() if format in FOR_ANNOTATORS else sentence


def _draft_shard(loader: Loader, retokenize: bool, with_doubts: bool, shard: Shard) -> bytes:
    nlp = loader.pipeline()
    tag = partial(tag_items, nlp, shard.content.items, shard.source, retokenize)
    # Near misses take a run of their own, so that they cannot change the guesses.
    candidates, threshold = [], 0.0
    if with_doubts:
        with with_near_misses(nlp) as threshold:
            candidates = [result.doc for result in tag()]
    return b"".join(
        _pack(Draft(sentence, doubt_of(span, candidates[i], threshold) if with_doubts else 0.0))
        for i, result in enumerate(tag())
        for sentence, span in result.placed_sentences(mend_quotes=True)
    )


def _pack(draft: Draft) -> bytes:
    """A line of JSON, since finished shards are kept on disk and must load without pickle."""
    s = draft.sentence
    words = [[getattr(word, name) for name in Word.__slots__] for word in s.words]
    source = s.source and astuple(s.source)
    fields = draft.doubt, words, s.mwes, s.contractions, source, s.notes, s.id
    return json.dumps(fields, default=str).encode() + b"\n"


def _unpack(line: bytes) -> Draft:
    doubt, words, mwes, contractions, source, notes, id = json.loads(line)
    sentence = Sentence(
        [Word(*word) for word in words],
        mwes and [Annotation(tuple(indices), *rest) for indices, *rest in mwes],
        [Contraction(*contraction) for contraction in contractions],
        source and Provenance(Path(source[0]), source[1], tuple(source[2]), source[3]),
        notes=tuple(notes),
        id=id,
    )
    return Draft(sentence, doubt)
