-- Whether each platform has enough data to train on.
{{ embedding_sizes('whole', ref('int_vocabulary'), ref('int_user_totals')) }}
