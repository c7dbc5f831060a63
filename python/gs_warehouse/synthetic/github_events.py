"""The shapes of GH Archive events, in the timeline schema and the current one."""

from typing import Any

from gs_warehouse.synthetic.text import line_template

API = "https://api.github.example"
# An event's type, its action, and its share among actions or among other events.
ACTIONS = (
    ("PushEvent", "", 0.66),
    ("WatchEvent", "started", 0.22),
    ("PullRequestEvent", "opened", 0.05),
    ("ForkEvent", "", 0.07),
)
OTHERS = (
    ("CreateEvent", "", 0.4),
    ("IssueCommentEvent", "created", 0.3),
    ("IssuesEvent", "opened", 0.2),
    ("PullRequestEvent", "closed", 0.1),
)


def _links(base: str, names: str) -> dict[str, str]:
    return {f"{name}_url": f"{base}/{name}" for name in names.split()}


_ACTOR = {
    "id": "#user_id",
    "login": "$user",
    "gravatar_id": "",
    "url": f"{API}/users/$user",
    "avatar_url": "https://avatars.github.example/u/$user_id?",
}
_USER = _ACTOR | _links(
    f"{API}/users/$user",
    "html followers following gists starred subscriptions organizations repos events",
)
_REPOSITORY = {
    "id": "#repo_id",
    "name": "$name",
    "url": "https://github.example/$owner/$name",
    "description": "A synthetic repository",
    "fork": False,
    "private": False,
    "has_issues": True,
    "has_wiki": True,
    "language": "Python",
    "created_at": "2011-05-06T07:08:09Z",
    "pushed_at": "$time",
}
_FULL_REPOSITORY = (
    _REPOSITORY
    | {"full_name": "$owner/$name", "owner": _USER}
    | _links(
        f"{API}/repos/$owner/$name",
        "forks keys collaborators teams hooks events assignees branches tags blobs "
        "trees statuses languages stargazers contributors subscribers commits "
        "comments contents compare merges archive downloads issues pulls milestones "
        "notifications labels releases git ssh clone svn",
    )
)
_ISSUE = {
    "number": "#number",
    "title": "A synthetic change",
    "user": _USER,
    "body": "$body",
    "created_at": "$time",
} | _links(f"{API}/repos/$owner/$name/issues/$number", "html labels comments events")
_BRANCH = {"ref": "master", "sha": "$sha", "user": _USER, "repo": _FULL_REPOSITORY}
_COMMIT = {
    "sha": "$sha",
    "author": {"email": "$user@example.com", "name": "$user"},
    "message": "$body",
    "distinct": True,
    "url": f"{API}/repos/$owner/$name/commits/$sha",
}
_PUSH = {"size": 1, "ref": "refs/heads/master", "head": "$sha"}
_PAYLOADS: dict[str, dict[str, Any]] = {
    "PushEvent": _PUSH | {"push_id": "#id", "distinct_size": 1, "commits": [_COMMIT]},
    "WatchEvent": {},
    "PullRequestEvent": {
        "number": "#number",
        "pull_request": _ISSUE | {"head": _BRANCH, "base": _BRANCH},
    },
    "ForkEvent": {"forkee": _FULL_REPOSITORY | {"id": "#id", "fork": True}},
    "CreateEvent": {"ref": "topic", "ref_type": "branch", "description": "$body"},
    "IssueCommentEvent": {"issue": _ISSUE, "comment": {"user": _USER, "body": "$body"}},
    "IssuesEvent": {"issue": _ISSUE},
}
_TIMELINE_PAYLOADS = _PAYLOADS | {
    "PushEvent": _PUSH | {"shas": [["$sha", "$user@example.com", "$body", "$user"]]},
    "ForkEvent": {},
    "IssueCommentEvent": {"issue_id": "#number", "comment_id": "#id"},
    "IssuesEvent": {"issue": "#id", "number": "#number"},
}


def event_template(event_type: str, action: str, is_timeline: bool) -> str:
    payloads = _TIMELINE_PAYLOADS if is_timeline else _PAYLOADS
    shared = {
        "payload": ({"action": action} if action else {}) | payloads[event_type],
        "public": True,
        "created_at": "$time",
    }
    if is_timeline:
        return line_template(
            {
                "repository": _REPOSITORY | {"owner": "$owner"},
                "actor_attributes": {"login": "$user", "type": "User"},
                "actor": "$user",
                **shared,
                "url": "https://github.example/$owner/$name/events/$id",
                "type": event_type,
            }
        )
    repo = {
        "id": "#repo_id",
        "name": "$owner/$name",
        "url": f"{API}/repos/$owner/$name",
    }
    return line_template(
        {"id": "$id", "type": event_type, "actor": _ACTOR, "repo": repo, **shared}
    )
