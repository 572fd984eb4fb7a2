"""The selector's features. None is particular to a language.

Most include `known`, since a training MWE and a new one need different features. Stored weights go
by a feature's name and parts: adding a feature keeps the format, and changing one does not.
"""

from spacy_mwe.identify.feature_rows import Templates

# A whole feature, for those that only some candidates have.
OTHER = Templates("feature", "value", ": feature * value")

CANDIDATE = Templates(
    """known decoded is_decoded is_listed close size is_single shape gap short_gap head_is_first
    tags head_tag head_pos head_dep head_lemma first_pos before_pos last_pos after_pos""",
    "has_no_shape shape_odds lift_head lift_other lift_least",
    """
    bias:
    source: known is_decoded
    source size: known is_decoded size
    close decoded: known close is_decoded
    decoded: known decoded
    listed: known is_listed close size
    listed shape: known is_listed shape
    close: known close
    close size: known close size
    gap: known gap
    shape: shape
    shape known: known shape
    shape order: shape short_gap head_is_first
    tags: known tags
    head tag: known head_tag is_single
    head relation: known head_dep head_pos
    next: last_pos after_pos
    previous: first_pos before_pos
    head: head_lemma shape
    head alone: known head_lemma
    no shape: known * has_no_shape
    shape odds: known * shape_odds
    lift head: known shape * lift_head
    lift other: known shape * lift_other
    lift least: known * lift_least
    """,
)

# The words on either side, where a corpus is rich enough to tell: "work up here", "the clean up".
NEIGHBOURS = Templates(
    """lemma category has_gap head_tag head_dep last_dep last before after after_pos top_dep
    governor has_subject has_object has_verb decoded""",
    "",
    """
    last and after: last after
    last and after tag: last after_pos has_gap
    last relation: last last_dep
    category after: category after
    category before: category before
    category tag: category head_tag
    category relations: category head_dep last_dep
    lemma: lemma
    lemma after: lemma after
    lemma before: lemma before
    lemma after tag: lemma after_pos has_gap
    lemma role: lemma top_dep
    lemma governor: lemma governor
    lemma arguments: lemma has_subject has_object
    category role: category top_dep
    category verb: category has_verb
    category decoded: category decoded
    """,
)

# A row for each member but the head.
MEMBER = Templates(
    "known lemma pos dep ending",
    "",
    """
    member: lemma dep
    member known: known lemma
    ending: known pos ending
    """,
)

# A row for each of those that is a noun.
NOUN = Templates(
    "known is_listed size head_lemma is_action article",
    "",
    """
    action: known is_action size
    action head: is_action head_lemma size
    article: known article size
    article head: article head_lemma size
    article listed: article is_listed is_action size
    """,
)

# How often the head, and a member with each tag, are part of any MWE.
WORD_COUNTS = Templates(
    "known kind is_single",
    "types frequency share",
    """
    types: known kind is_single * types
    frequency: known kind is_single * frequency
    share: known kind is_single * share
    """,
)

# How the matches of a known MWE turned out in training.
HISTORY = Templates(
    "category close shape has_same_lemmas",
    "hits_here misses_here hits_near misses_near count odds",
    """
    hits here: * hits_here
    misses here: * misses_here
    hits near: * hits_near
    misses near: * misses_near
    count: * count
    odds: close * odds
    category: category
    category close: category close
    category shape: category shape
    same lemmas: has_same_lemmas
    """,
)

# A row for each way in which it may be like that MWE's occurrences.
HABIT = Templates(
    "habit is_as_before count category",
    "",
    """
    as before: habit is_as_before
    as before: habit is_as_before count
    as before: habit is_as_before category
    """,
)

# A dictionary's entry: what it is, how its matches turned out, and what stands around it.
LISTED = Templates(
    """entry kind fit size is_known is_decoded is_exact gap shape seen head_tag head_dep last_dep
    before before_pos after after_pos capitals""",
    "hits misses odds",
    """
    entry: entry
    entry fit: entry fit
    entry gap: entry gap
    entry tag: entry head_tag
    entry relation: entry last_dep
    entry before: entry before
    entry after: entry after
    entry after tag: entry after_pos
    kind: kind fit
    kind size: kind size seen
    kind source: kind is_known is_decoded seen
    kind exact: kind is_exact gap
    kind shape: kind shape
    kind relation: kind head_dep
    kind last: kind last_dep after_pos
    kind before: kind before_pos
    kind after: kind after_pos
    kind capitals: kind capitals
    listed hits: is_known * hits
    listed misses: is_known * misses
    listed odds: is_known * odds
    """,
)

# A row for each thing that the dictionary says of that entry.
TRAIT = Templates(
    "trait word_class fit seen is_decoded",
    "",
    """
    trait: trait
    trait class: trait word_class
    trait fit: trait fit
    trait seen: trait seen
    trait decoded: trait is_decoded
    """,
)
