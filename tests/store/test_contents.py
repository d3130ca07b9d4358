import tankfold as tf
from tankfold.store.contents import list_players, outline


def test_the_outline_and_a_page_of_players_agree_with_the_statistics(db, data):
    added = tf.import_hands(data / "formats/winamax", data / "formats/ignition", db=db).added
    own = {(one.site, one.name, one.total.hands) for one in tf.stats(mine=True, db=db).players}
    found = outline(db)
    assert (found.hands, set(found.heroes)) == (added, own)
    assert {stakes.game for stakes in found.stakes} == {"cash", "tournament"}

    named = [one for one in tf.stats(db=db).players if "a" in one.name.lower()]
    page = list_players("A", tf.Filter(), 0, 100, db)
    assert sorted(page.players, key=lambda one: (one.site, one.name)) == named
    assert list_players("A", tf.Filter(), 1, 2, db) == (len(named), page.ids[1:3], page.players[1:3])
