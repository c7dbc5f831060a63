unit_tests:
  - name: score_is_the_weighted_mean_cosine_to_the_centre
    description: >-
      User 1 weighs three perpendicular communities 3, 4 and 12, so the sum has
      length 13 of 19, and the corrected square is (169 - 19) / (361 - 19). User 2's two
      communities point one way, and user 3's opposite ways.
      User 4 is not scoreable, and community 9 has no vector.
    model: int_unranked_scores
    given:
      - input: ref('int_vectors')
        format: sql
        rows: |
          select
              0 as replicate, vector_id,
              vector_id as community_id, [x, y, z]::float[] as vector
          from (
              values (0, 1, 0, 0), (1, 0, 1, 0), (2, 0, 0, 1), (3, 1, 0, 0), (4, -1, 0, 0)
          ) as vectors (vector_id, x, y, z)
      - input: ref('stg_pairs')
        format: csv
        rows: |
          user_id,community_id,weight,square_weight
          1,0,3,3
          1,1,4,4
          1,2,12,12
          1,9,100,100
          2,0,5,5
          2,3,5,5
          3,0,5,5
          3,4,5,5
          4,0,1,1
      - input: ref('int_user_totals')
        format: csv
        rows: |
          user_id,weight,square_weight,concentration,is_scoreable
          1,19,19,0.46814404432133,true
          2,10,10,0.5,true
          3,10,10,0.5,true
          4,1,1,1,false
    expect:
      format: csv
      rows: |
        user_id,gs_score,corrected_score,coherence
        1,0.684211,0.662266,0
        2,1,1,1
        3,0,0,-1

  - name: equal_scores_get_equal_ranks
    model: int_ranked_scores
    given:
      - input: ref('int_unranked_scores')
        format: csv
        rows: |
          platform,replicate,user_id,gs_score,total_actions
          p,0,1,0.2,10
          p,0,2,0.5,10
          p,0,3,0.5,90
          p,0,4,0.9,90
          p,1,4,0.1,90
    expect:
      format: csv
      rows: |
        replicate,user_id,gs_percentile,gs_quartile,peer_percentile
        0,1,12.5,1,25
        0,2,50,3,75
        0,3,50,3,25
        0,4,87.5,4,75
        1,4,50,3,50

  - name: community_score_weighs_users_by_their_actions_in_it
    model: int_community_scores
    given:
      - input: source('workspace', 'settings')
        rows: [{platform: p, min_scored_users: 2}]
      - input: ref('int_ranked_scores')
        format: csv
        rows: |
          platform,replicate,user_id,gs_score
          p,0,1,0.5
          p,0,2,1
      - input: ref('stg_pairs')
        format: csv
        rows: |
          user_id,community_id,weight
          1,10,3
          2,10,1
          3,10,99
          2,11,5
          3,12,5
    expect:
      rows:
        - {community_id: 10, gs_score: 0.625, scored_users: 2, effective_users: 1.6, gs_quartile: 3}
        - {community_id: 11, gs_score: 1, scored_users: 1, effective_users: 1, gs_quartile: null}
