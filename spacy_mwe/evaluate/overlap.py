"""Which gold and predicted MWEs share words, without comparing each with all the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

Members = tuple[int, ...]


def shared_words(gold: Sequence[Members], predicted: Sequence[Members]) -> list[Counter[int]]:
    """For each gold MWE, the places in `predicted` of those it overlaps, and by how many words."""
    holders = defaultdict(list)
    for place, members in enumerate(predicted):
        for word in members:
            holders[word].append(place)
    return [Counter(place for word in members for place in holders[word]) for members in gold]


def best_overlap(gold: Sequence[Members], predicted: Sequence[Members]) -> int:
    """The most words that can be shared when the MWEs are paired one to one."""
    return sum(map(_best_pairing, _clusters(shared_words(gold, predicted))))


def _clusters(shared: list[Counter[int]]) -> Iterator[list[Counter[int]]]:
    """The gold MWEs in groups that do not compete with one another for a prediction."""
    rivals = defaultdict(list)
    for row, overlaps in enumerate(shared):
        for place in overlaps:
            rivals[place].append(row)
    while rivals:
        rows: set[int] = set()
        waiting = rivals.popitem()[1]
        while waiting:
            if (row := waiting.pop()) not in rows:
                rows.add(row)
                waiting += (rival for place in shared[row] for rival in rivals.pop(place, ()))
        yield [shared[row] for row in rows]


def _best_pairing(cluster: list[Counter[int]]) -> int:
    places = {place for overlaps in cluster for place in overlaps}
    if len(cluster) == 1 or len(places) == 1:
        return max(max(overlaps.values()) for overlaps in cluster)
    # Imported here because every spaCy pipeline imports this module, through the scorer.
    from scipy.sparse import dok_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver pairs every row, and takes a weight of 0 for no link. So each row gets a spare
    # column that stands for staying alone, and every weight is one too high.
    columns = {place: column for column, place in enumerate(places, len(cluster))}
    weights = dok_matrix((len(cluster), len(cluster) + len(places)))
    for row, overlaps in enumerate(cluster):
        weights[row, row] = 1
        for place, words in overlaps.items():
            weights[row, columns[place]] = words + 1
    links = weights.tocsr()
    return int(links[min_weight_full_bipartite_matching(links, maximize=True)].sum()) - len(cluster)
