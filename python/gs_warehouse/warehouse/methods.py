"""A methods paragraph for a paper, from a build's public tables."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

# By the words with which the paragraph cites each.
REFERENCES = {
    "Anderson et al., 2020": "Anderson, A., Maystre, L., Anderson, I., Mehrotra, R., & "
    "Lalmas, M. (2020). Algorithmic effects on the diversity of consumption on "
    "Spotify. Proceedings of The Web Conference 2020, 2155-2165. "
    "https://doi.org/10.1145/3366423.3380281",
    "Levy & Goldberg, 2014": "Levy, O., & Goldberg, Y. (2014). Dependency-based word "
    "embeddings. Proceedings of ACL 2014, 302-308. https://aclanthology.org/P14-2050/",
    "Mikolov et al., 2013": "Mikolov, T., Sutskever, I., Chen, K., Corrado, G., & "
    "Dean, J. (2013). Distributed representations of words and phrases and their "
    "compositionality. https://arxiv.org/abs/1310.4546",
    "Waller & Anderson, 2019": "Waller, I., & Anderson, A. (2019). Generalists and "
    "specialists: Using community embeddings to quantify activity diversity in online "
    "platforms. The World Wide Web Conference. https://doi.org/10.1145/3308558.3313729",
}
SITES = {"reddit": "Reddit", "github": "GitHub"}
Row = dict[str, Any]


class Methods(NamedTuple):
    """Plain text, which may hold the user's own words."""

    paragraph: str
    references: list[str]


def methods(connection: DuckDBPyConnection, platform: str) -> Methods:
    """How a platform's scores were made, and the works that the paragraph cites."""

    def rows(table: str, columns: str = "*") -> list[Row]:
        query = f"select {columns} from {table} where platform = ?"
        found = connection.execute(query, [platform])
        names = [column[0] for column in found.description]
        return [dict(zip(names, row, strict=True)) for row in found.fetchall()]

    facts = {row["name"]: row["value"] for row in rows("provenance")}
    statuses = {row["analysis"]: row for row in rows("analysis_status")}
    (size,) = rows("platforms")
    sentences = [_data(size, facts)]
    if statuses["scores"]["is_computed"]:
        (health,) = [row for row in rows("embedding_health") if row["scope"] == "whole"]
        (scores,) = rows("user_scores", "quantile_cont(gs_score, [.25, .5, .75]) as at")
        sentences += _vectors(health, facts)
        sentences += _scores(size, facts, scores["at"])
        sentences += _analyses(statuses, facts)
    else:
        sentences.append(f"No scores were computed. {statuses['scores']['reason']}")
    sentences.append(
        f"We used gs-warehouse {facts['version.gs-warehouse']} with seed "
        f"{facts['seed']}."
    )
    paragraph = " ".join(sentences)
    return Methods(
        paragraph, [r for cited, r in REFERENCES.items() if cited in paragraph]
    )


def _data(size: Row, facts: Row) -> str:
    site = SITES.get(size["platform"], size["platform"])
    first, last = size["first_month"], size["last_month"]
    if not first:
        span = ""
    elif first == last:
        span = f", in {first:%B %Y}"
    else:
        span = f", from {first:%B %Y} to {last:%B %Y}"
    return (
        f"We analysed {size['actions']:,} {'synthetic ' * size['is_synthetic']}actions "
        f"by {size['users']:,} users in {size['communities']:,} communities on "
        f"{site}{span}, after leaving out deleted accounts and known bots."
    )


def _vectors(health: Row, facts: Row) -> Iterator[str]:
    shape = (
        f"Each of {health['communities']:,} communities was represented by a unit "
        f"vector of {facts['dimensions']} dimensions"
    )
    share = float(facts["training_share"])
    if "vectors" in facts:
        yield (
            f"{shape}, held fixed from {facts['vectors']} "
            f"(SHA-256 {facts['checksum.vectors_file'][:12]})."
        )
    else:
        yield (
            f"{shape}, trained by skip-gram with negative sampling (Mikolov et al., "
            "2013) with communities as words and users as contexts (Levy & Goldberg, "
            "2014; Waller & Anderson, 2019)"
            + (f", on a random {share:.1%} of users." if share < 1 else ".")
        )
        yield (
            f"The '{facts['trainer']}' trainer ran with epochs = {facts['epochs']}, "
            f"learning rate = {facts['alpha']}, negative samples = {facts['negative']} "
            f"and subsampling threshold = {facts['sample']}."
        )
    if health.get("is_tested", True):
        yield (
            f"In a check on {health['heldout_pairs']:,} held-out pairs of a user and a "
            f"community, the AUC was {health['heldout_auc']:.2f}, against "
            f"{health['chance_auc']:.2f} by chance."
        )
    else:
        yield "There was too little data to test these vectors on it."


def _scores(size: Row, facts: Row, quartiles: list[float]) -> Iterator[str]:
    column = json.loads(facts.get("columns", "{}")).get("weight")
    named = " or ".join(map(repr, column if isinstance(column, list) else [column]))
    yield (
        "A user's GS-score (Waller & Anderson, 2019) is the mean cosine similarity "
        "between their communities and their centre of mass, weighted by "
        f"{f'the column {named}' if column else 'their actions in each'}; it is higher "
        "for specialists."
    )
    low, median, high = quartiles
    yield (
        f"We scored the {size['scored_users']:,} users with at least "
        f"{facts['min_actions']} actions across at least {facts['min_communities']} of "
        f"those communities (median {median:.3f}, interquartile range {low:.3f} to "
        f"{high:.3f})."
    )
    if facts["pin_percentiles"] == "true":
        yield "Users' percentiles are among the scores that came with the vectors."
    yield (
        "Few actions inflate the score, so we also computed a corrected score: the "
        "square root of the weighted mean cosine between two different actions of a "
        "user, with a jackknife standard error."
    )


def _analyses(statuses: dict[str, Row], facts: Row) -> Iterator[str]:
    computed = {name for name, row in statuses.items() if row["is_computed"]}
    if "contexts" in computed:
        yield (
            "Contexts were compared (as in Anderson et al., 2020) by the paired "
            "difference in corrected score among users scored in both."
        )
    if computed & {"prediction", "community_retention", "platform_retention"}:
        scope = "scores" if "vectors" in facts else "vectors and scores"
        if "cutoff" in facts:
            source = f"from the actions before {facts['cutoff']}"
        else:
            source = "made without a random fifth of the pairs, which they predicted"
        yield f"Predictive analyses used {scope} {source}."
        if any(row["may_leak"] for row in statuses.values()):
            yield "The vectors may have been trained on the data being predicted."
