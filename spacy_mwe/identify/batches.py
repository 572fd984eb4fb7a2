"""A component that works on a batch of Docs at once, which spreads the fixed cost of a call."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_mwe.component import Component


class BatchComponent(Component):
    def annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        with _without_collection():
            self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                with _without_collection():
                    self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs


@contextmanager
def _without_collection() -> Iterator[None]:
    """A batch makes many short-lived tuples and no cycles. Looking for cycles would take longer."""
    # A thread that finds it off leaves it alone, or it might stay off for good.
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
