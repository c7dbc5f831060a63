macros:
  - name: create_adhoc_macros
    description: >-
      Returns the SQL that stores every ad hoc macro in a DuckDB warehouse. They read
      only public tables. Each takes `platform := ...` where several platforms fit,
      and raises an error for a name that it cannot use. A community may be given by
      its label.

  - name: adhoc_gs_score
    description: >-
      `from gs_score(communities, weights := null)`: the GS-score of a list of
      communities, and its percentile among scored users. Weights are positive, and
      those of a repeated name add up.

  - name: adhoc_neighbours
    description: >-
      `from neighbours(community, n := 10)`: the nearest other communities by cosine.

  - name: adhoc_analogy
    description: >-
      `from analogy(a, b, c, n := 10)`: a is to b as c is to what? The communities
      nearest to b - a + c, besides those three.

  - name: adhoc_vector_sum
    description: >-
      `from vector_sum(communities, weights := null, n := 10)`: the other communities
      nearest to a sum of vectors. A negative weight subtracts.

  - name: adhoc_recommend
    description: >-
      `from recommend(communities, weights := null, n := 10)`: other communities for
      someone active in these, ranked by the cosine to their centre of mass plus
      0.2 ln(users).

  - name: adhoc_recommend_for_user
    description: >-
      `from recommend_for_user(user_name, n := 10)`: `recommend` for a user's
      communities, weighted by their actions.

  - name: adhoc_user_profile
    description: >-
      `from user_profile(user_name)`: a row per community of a user, with their actions
      in it, its cosine to their centre of mass, and their score and percentile.

  - name: adhoc_score_slices
    description: >-
      `from score_slices('name')`: the scores of each user in each slice of the table or
      view `name`, which has the columns of `actions` and a `slice`.

  - name: score_slices
    description: >-
      `gs_warehouse.score_slices(ref('name'))`, in a model of your own: the same as the
      stored macro, at the speed of a build and on either engine.
