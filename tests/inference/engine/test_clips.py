"""The maize pack in CLIPS, which shares no reasoning with the engine, ranks the varieties alike."""

import random

from clips_peer import ClipsPeer
from farmers import random_farmer
from made_up_packs import with_varieties

from grainsage.inference.advice.adviser import Adviser
from grainsage.knowledge.pack.loading import load_pack


def test_clips_gives_the_same_ranking(maize_files):
    adviser, rng = Adviser(load_pack(with_varieties(maize_files, 260))), random.Random(0)
    peer, names, offered = ClipsPeer(adviser.pack), adviser.catalogue.names, 0
    for _ in range(60):
        farmer = random_farmer(adviser.pack, rng)
        answers = {id_: value for id_, value in farmer.items() if rng.random() < 0.9}
        ours = [names[row] for row in adviser.screen(answers).ranking]
        assert peer.shortlist(answers, len(names)) == ours, answers
        offered += bool(ours)
    assert offered > 30
