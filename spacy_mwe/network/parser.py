"""spaCy's dependency parser, made blind to whitespace so that line breaks change no tree."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy
from spacy.attrs import DEP, HEAD
from spacy.language import Language
from spacy.pipeline import DependencyParser, TrainablePipe
from spacy.pipeline._parser_internals.nonproj import deprojectivize
from spacy.pipeline.dep_parser import DEFAULT_PARSER_MODEL
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, set_dropout_rate

from spacy_mwe.lang.noun_chunks import use_ud_chunker
from spacy_mwe.network.classifier import Affine
from spacy_mwe.network.moves import Moves
from spacy_mwe.network.prepared import Prepared
from spacy_mwe.network.threads import one_thread
from spacy_mwe.network.transitions import GreedyParse
from spacy_mwe.network.whitespace import attach_spaces, tag_spaces
from spacy_mwe.network.words import WordBatch, split

_HIDDEN_DROPOUT = 0.1  # As in spaCy.


class WordParser(DependencyParser):
    """Parses the words of all paragraphs side by side, then attaches the whitespace tokens."""

    @cached_property
    def _prepared(self) -> Prepared[GreedyParse]:
        return Prepared()

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        # spaCy's parser would cut each batch in four, by length. `GreedyParse` has its own groups.
        return TrainablePipe.pipe(self, docs, batch_size=batch_size)

    def predict(self, docs: list[Doc]) -> list[tuple[Any, Any, bool]]:
        """For each Doc: which tokens are words, their arcs, and whether any arc was lifted."""
        docs = [docs] if isinstance(docs, Doc) else docs
        if not docs:
            return []
        words = WordBatch(docs)
        output = self.model.get_ref("upper" if self.model.attrs["has_upper"] else "lower")
        parse = self._prepared.get(
            output.get_param("W"), lambda: GreedyParse(self.model, self.moves, self.vocab.strings)
        )
        with one_thread():
            arcs, lifted = parse(words)
        masks, bounds = split(words.is_word, docs), pairwise(words.doc_bounds)
        return [
            (is_word, arcs[start:end], 1 in lifted[start:end])
            for is_word, (start, end) in zip(masks, bounds, strict=True)
        ]

    def set_annotations(self, docs: list[Doc], predictions: list[tuple[Any, Any, bool]]) -> None:
        for doc, (is_word, arcs, lifted) in zip(docs, predictions, strict=True):
            if len(arcs) < len(doc):
                arcs = attach_spaces(doc, is_word, arcs)
                tag_spaces(doc, is_word)
            if len(doc):
                doc.from_array([HEAD, DEP], arcs)
            if lifted:
                deprojectivize(doc)

    def _is_plain(self) -> bool:
        """On the CPU, with an output layer, and with no label added after training."""
        attrs = self.model.attrs
        return (
            self.model.ops.device_type == "cpu"
            and attrs["has_upper"]
            and not attrs["unseen_classes"]
        )

    def update(
        self, examples: Iterable[Example], *, drop: float = 0.0, sgd: Any = None, losses: Any = None
    ) -> dict[str, float]:
        """The gradient of spaCy's greedy update, from one backward pass in place of one a move."""
        kinds = self.model.get_ref("kinds") if self.model.has_ref("kinds") else None
        if kinds is None and not self._is_plain():
            return super().update(examples, drop=drop, sgd=sgd, losses=losses)
        examples, losses = list(examples), {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        states, golds, _ = self.moves.init_gold_batch(examples)
        if not states:
            return losses
        set_dropout_rate(self.model, drop)
        model, finish_steps = self.model.begin_update([example.x for example in examples])
        hidden, output = model.state2vec, model.vec2scores
        score_moves, moves, steps = Affine.of(output), Moves(self.moves), []
        while states:
            tokens = model.get_token_ids(states)
            vectors = hidden.predict(tokens)
            mask = output.ops.get_dropout_mask(vectors.shape, _HIDDEN_DROPOUT)
            vectors *= mask
            scores = choices = score_moves(vectors)
            if kinds is not None:
                of_kind = kinds.predict(vectors).take(moves.kinds, axis=1)
                choices, scores = (of_kind + part for part in moves.given_kind(scores))
            steps.append((tokens, mask, self.get_batch_loss(states, golds, scores, losses)))
            self.transition_states(states, choices)
            golds = [g for state, g in zip(states, golds, strict=True) if not state.is_final()]
            states = [state for state in states if not state.is_final()]
        tokens, mask, d_scores = map(numpy.concatenate, zip(*steps, strict=True))
        vectors, backprop_hidden = hidden(tokens, is_train=True)
        vectors = vectors * mask
        scores, backprop_output = output(vectors, is_train=True)
        d_vectors = 0.0
        if kinds is not None:
            d_kinds = moves.sum_by_kind(d_scores)
            d_vectors = kinds(vectors, is_train=True)[1](d_kinds)
            d_scores -= numpy.exp(moves.given_kind(scores)[1]) * d_kinds.take(moves.kinds, axis=1)
        d_vectors += backprop_output(d_scores)
        model.backprop_step(tokens, d_vectors * mask, backprop_hidden)
        finish_steps(golds)
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses


@Language.factory(
    "mwe_parser",
    default_config={
        "model": DEFAULT_PARSER_MODEL,
        "scorer": {"@scorers": "spacy_mwe.parser_scorer.v1"},
    },
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    default_score_weights={"dep_uas": 0.0, "dep_las": 0.0, "sents_f": 0.0},
)
def make_parser(nlp: Language, name: str, model: Model, scorer: Callable | None) -> WordParser:
    use_ud_chunker(nlp.vocab)
    # spaCy's min_action_freq of 30 would drop most merged labels.
    # Cutting Docs along the oracle's path would double the training time, and ours are short.
    return WordParser(
        nlp.vocab, model, name, min_action_freq=1, update_with_oracle_cut_size=0, scorer=scorer
    )
