"""The vars as tables, which is how SQL models read them."""

import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.support.files import digest

SETTINGS = pa.schema(
    dict.fromkeys(
        ["platform", "vars", "rules_stamp", "model", "events_model", "period"],
        pa.string(),
    )
    | dict.fromkeys(
        ["start_month", "end_month", "cutoff", "vectors_end_month"], pa.date32()
    )
    | dict.fromkeys(
        ["include_submissions", "analyses", "has_own_vectors", "is_synthetic"],
        pa.bool_(),
    )
    | dict.fromkeys(
        [
            "vocabulary_size",
            "min_community_users",
            "min_communities",
            "min_actions",
            "min_scored_users",
            "replicates",
            "prediction_users",
            "community_retention_periods",
            "platform_retention_periods",
            "event_windows",
            "event_window_days",
            "seed",
        ],
        pa.int64(),
    )
)


def settings_table(build: Build) -> pa.Table:
    return pa.Table.from_pylist(
        [
            settings.model_dump()
            | {
                "platform": platform,
                "vars": settings.model_dump_json(),
                "rules_stamp": digest([settings.include_submissions, settings.bots]),
                "has_own_vectors": settings.vectors is not None,
                "events_model": build.machine.events_model,
                "is_synthetic": platform in build.synthetic_platforms,
            }
            for platform, settings in build.platforms.items()
        ],
        SETTINGS,
    )


def bots_table(build: Build) -> pa.Table:
    return pa.Table.from_pylist(
        [
            {"platform": platform, "user_name": name}
            for platform, settings in build.platforms.items()
            for name in settings.bots
        ],
        pa.schema({"platform": pa.string(), "user_name": pa.string()}),
    )


def holes_table(build: Build) -> pa.Table:
    return pa.Table.from_pylist(
        [
            {
                "platform": platform,
                "community": hole.community,
                "first_day": hole.start,
                "last_day": hole.end,
            }
            for platform, settings in build.platforms.items()
            for hole in settings.holes
        ],
        pa.schema(
            dict.fromkeys(["platform", "community"], pa.string())
            | dict.fromkeys(["first_day", "last_day"], pa.date32())
        ),
    )
