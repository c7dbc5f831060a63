models:
  - name: int_parent_universes
    description: One row per scored user who replied to 3 other scored users.

  - name: int_replies
    description: One row per reply by a counted user.

  - name: int_reply_counts
    description: One row per platform and status of reply.

  - name: int_reply_totals
    description: One row per user and stratum of replies.

  - name: int_user_centres
    description: One row per scored user of a platform with replies.
