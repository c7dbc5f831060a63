-- The communities that get a vector.
{{ vocabulary('whole', ref('int_community_sizes')) }}
