"""spaCy's dependency parser, made blind to whitespace so that line breaks change no tree."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy
from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.pipeline.dep_parser import DEFAULT_PARSER_MODEL
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, set_dropout_rate

from spacy_mwe.network.blas import one_thread
from spacy_mwe.network.whitespace import copy_tree, without_spaces

_MANY_DOCS = 8
_HIDDEN_DROPOUT = 0.1  # As in spaCy.


class WordParser(DependencyParser):
    """Parses a copy of each Doc without its whitespace tokens, then attaches those."""

    def predict(self, docs: list[Doc]) -> tuple[list[Doc], Any]:
        copies = [without_spaces(doc) for doc in docs]
        return copies, super().predict([copy for copy in copies if len(copy)])

    def set_annotations(self, docs: list[Doc], predictions: tuple[list[Doc], Any]) -> None:
        copies, states = predictions
        super().set_annotations([copy for copy in copies if len(copy)], states)
        for doc, copy in zip(docs, copies, strict=True):
            if copy is not doc:
                copy_tree(copy, doc)

    def greedy_parse(self, docs: list[Doc], drop: float = 0.0) -> Any:
        """The same moves as spaCy's loop, scored by NumPy, which is twice as fast on many Docs."""
        if len(docs) < _MANY_DOCS or not self._is_plain():
            return super().greedy_parse(docs, drop=drop)
        states = unfinished = self.moves.init_batch(docs)
        with one_thread():
            model = self.model.predict(docs)
            weights, bias = _output_weights(model)
            while unfinished:
                vectors = model.state2vec.predict(model.get_token_ids(unfinished))
                unfinished = self.transition_states(unfinished, vectors @ weights + bias)
        model.clear_memory()
        return states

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
        if not self._is_plain():
            return super().update(examples, drop=drop, sgd=sgd, losses=losses)
        examples, losses = list(examples), {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        states, golds, _ = self.moves.init_gold_batch(examples)
        if not states:
            return losses
        set_dropout_rate(self.model, drop)
        model, finish_steps = self.model.begin_update([example.x for example in examples])
        hidden, output = model.state2vec, model.vec2scores
        weights, bias = _output_weights(model)
        moves = []
        while states:
            tokens = model.get_token_ids(states)
            vectors = hidden.predict(tokens)
            mask = model.ops.get_dropout_mask(vectors.shape, _HIDDEN_DROPOUT)
            scores = (vectors * mask) @ weights + bias
            moves.append((tokens, mask, self.get_batch_loss(states, golds, scores, losses)))
            self.transition_states(states, scores)
            golds = [g for state, g in zip(states, golds, strict=True) if not state.is_final()]
            states = [state for state in states if not state.is_final()]
        tokens, mask, d_scores = map(numpy.concatenate, zip(*moves, strict=True))
        vectors, backprop_hidden = hidden(tokens, is_train=True)
        _, backprop_output = output(vectors * mask, is_train=True)
        model.backprop_step(tokens, backprop_output(d_scores) * mask, backprop_hidden)
        finish_steps(golds)
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses


def _output_weights(model: Any) -> tuple[Any, Any]:
    return model.vec2scores.get_param("W").T.copy(), model.vec2scores.get_param("b")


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
    # spaCy's min_action_freq of 30 would drop most merged labels.
    # Cutting Docs along the oracle's path would double the training time, and ours are short.
    return WordParser(
        nlp.vocab, model, name, min_action_freq=1, update_with_oracle_cut_size=0, scorer=scorer
    )
