import tankfold as tf
from tankfold.store import decisions, graphs, originals
from tankfold.store.database import require_store
from tankfold.store.loading import choose
from tankfold.study.example import FILES


def test_the_latest_reviewed_hands_and_a_graph_by_days(db, monkeypatch):
    tf.import_hands(*FILES, db=db)
    monkeypatch.setattr(decisions, "chunks", lambda ids: originals.chunks(ids, 4))
    with require_store(db) as database, database.writing() as connection:
        own, other = (choose(connection, name, tf.Filter())[::2] for name in (None, "Bot5"))
        kept = [decisions.Kept("preflop", "best", 0, {})] * 2
        decisions.keep(connection, {(one.hand, one.player): kept for one in other})
        assert decisions.latest_reviewed(connection, None, 5) == other[-5:]
        decisions.keep(connection, {(one.hand, one.player): kept for one in own[:10]})
        assert decisions.latest_reviewed(connection, None, 7) == own[3:10]

    monkeypatch.setattr(graphs, "LONG_HANDS", 1)
    monkeypatch.setattr(graphs, "MOST_IN_A_DAY", 1)
    found = graphs.graphs(None, mine=True, where=tf.Filter(), split=False, db=db)
    (graph,) = (one for one in found if one.step == "hand")
    (won,) = tf.stats(mine=True, db=db).players[0].total.winnings
    assert (graph.played, graph.lines["net"]) == ([0, won.hands], [0, won.net])
