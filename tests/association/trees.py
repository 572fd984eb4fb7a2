"""Sentences for tests, written as `form/lemma/POS/head/label` with heads counted from 1."""

from spacy.tokens import Doc

from spacy_mwe.association.counting import count_files


def split(sentence):
    return [word.rsplit("/", 4) for word in sentence.split()]


def conllu(*sentences):
    blocks = []
    for sentence in sentences:
        rows = [
            f"{number}\t{form}\t{lemma or form}\t{pos}\t_\t_\t{head}\t{dep}\t_\t_\n"
            for number, (form, lemma, pos, head, dep) in enumerate(split(sentence), 1)
        ]
        blocks.append("# a comment\n" + "".join(rows) + "\n")
    return "".join(blocks)


def make_doc(vocab, sentence):
    forms, lemmas, tags, heads, deps = zip(*split(sentence), strict=True)
    return Doc(
        vocab,
        words=list(forms),
        lemmas=[lemma or form for form, lemma in zip(forms, lemmas, strict=True)],
        pos=list(tags),
        heads=[int(head) - 1 if head != "0" else i for i, head in enumerate(heads)],
        deps=["ROOT" if dep == "root" else dep for dep in deps],
    )


def clause(verb, noun, determiner="the", ending="", adjective=None, tense=""):
    """`she VERB DETERMINER ADJECTIVE NOUN`."""
    before = [f"{determiner}//DET/{{0}}/det"] if determiner else []
    before += [f"{adjective}//ADJ/{{0}}/amod"] if adjective else []
    words = ["she//PRON/2/nsubj", f"{verb}{tense}/{verb}/VERB/0/root", *before]
    return " ".join(words).format(len(words) + 1) + f" {noun}{ending}/{noun}/NOUN/2/obj"


def idiom_corpus():
    """Twelve rigid pairs among free ones that are as frequent. Returns sentences and idioms."""
    idioms = """kick pail, spill bean, bite dust, hold fort, break mold, pull plug, burn boat,
        draw line, lift veil, push luck, drop ball, turn tide"""
    verbs, nouns = zip(*(idiom.split() for idiom in idioms.split(",")), strict=True)
    sentences = []
    for v, verb in enumerate(verbs):
        for n, noun in enumerate(nouns):
            for i in range(6 if (n - v) % 3 == 0 else 0):
                tense = ["", "s", "ed"][i % 3]
                free = ["the", "a", "this"][i % 3], "s" * (i % 2), "big" if i < 3 else None
                sentences.append(clause(verb, noun, *(("", "", None) if v == n else free), tense))
    return [*sentences, clause("zap", "typo", "")], list(zip(verbs, nouns, strict=True))


def write(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return path


def pair_counts(counts):
    return {(v, r, n): c for v, r, n, c, *_ in counts.pairs().iter_rows()}


def count_sentences(folder, *sentences, **options):
    return count_files([write(folder / "corpus.conllu", conllu(*sentences))], **options)
