-- The analogies whose four communities are all in the vocabulary.
select *
from {{ ref('int_analogies') }}
where a is not null and b is not null and c is not null and d is not null
