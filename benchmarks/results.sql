-- {size} players with a result on each of ten days, ending with the one real result's. Only results are read, so the
-- games behind them are copies of that one's, with no cards.
set session_replication_role = replica;

insert into accounts_user (id, username, name_key, password, email, is_superuser, is_active, is_staff, date_joined, preferences)
select 1000 + n, 'made ' || n, 'made ' || n, '', '', false, true, false, now(), '{{}}' from generate_series(1, {size}) n;

create temporary table made as
select gen_random_uuid() as game, 1000 + n as player, day - back as day, (360000 * exp((random() + random() + random() - 1.5) * 1.2))::bigint as ms
from leaderboards_result, generate_series(1, {size}) n, generate_series(0, 9) back;

create temporary table plain as select * from games_game;
update plain set deck = '', piles = '', last_request = '', daily_id = null;
insert into games_game
select copy.* from made, plain, jsonb_populate_record(plain.*::plain, jsonb_build_object('id', game, 'player_id', player)) copy;

insert into leaderboards_result (key, game_id, player_id, variant, day, ended_at, piles, ms, moves, hinted, held, ruling, listed)
select game, game, player, 'klondike-1', day, now(), 1, ms, 130, false, false, '', true from made;

insert into leaderboards_place (board, player_id, result_id, piles, ms, moves)
select variant || ' ' || day, player_id, id, piles, ms, moves from leaderboards_result where player_id > 1000;

delete from leaderboards_tally;
insert into leaderboards_tally (board, piles, band, size, changes)
select board, piles, ms >> dropped << dropped, count(*), count(*)
from (select *, greatest(0, length(ltrim(ms::bit(64)::text, '0')) - 5) as dropped from leaderboards_place) places group by 1, 2, 3;
