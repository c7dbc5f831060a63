-- Plays of tracks, rolled up to artists, with the columns of a log.
select
    plays.listener as user_name,
    tracks.artist as community,
    plays.played_at as time
from {{ source('product', 'plays') }} as plays
inner join {{ source('product', 'tracks') }} as tracks on plays.track = tracks.track
