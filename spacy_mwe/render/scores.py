"""PARSEME scores as a table."""

from typing import Any


def score_rows(scores: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Each precision, recall and F1 in the result of `evaluate`, with its title."""
    rows = [("MWE-based", scores["mwe"]), ("Token-based", scores["token"])]
    for category, both in scores["categories"].items():
        name = category or "(no category)"
        rows += [(f"{name}, MWE-based", both["mwe"]), (f"{name}, token-based", both["token"])]
    rows += [
        (name.replace("_", "-").capitalize(), score)
        for name, score in scores.items()
        if name not in ("mwe", "token", "categories", "diversity")
    ]
    return rows


def format_scores(scores: dict[str, Any]) -> str:
    """The result of `evaluate`, a row for each score."""
    rows = score_rows(scores)
    width = max(len(name) for name, _ in rows)
    lines = [f"{'':{width}}  {'P':>6}  {'R':>6}  {'F1':>6}  correct  predicted     gold"]
    for name, s in rows:
        counts = f"{s['correct']:7}  {s['predicted']:9}  {s['gold']:7}"
        lines.append(f"{name:{width}}  {s['p']:.4f}  {s['r']:.4f}  {s['f']:.4f}  {counts}")
    lines += ["", f"{'Diversity':{width}}  richness  evenness  entropy"]
    for side, d in scores["diversity"].items():
        measures = f"{d['richness']:8}  {d['evenness']:8.4f}  {d['entropy']:7.4f}"
        lines.append(f"{side.capitalize() + ' MWEs':{width}}  {measures}")
    return "\n".join(lines)
