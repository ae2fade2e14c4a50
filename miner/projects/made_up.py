"""Makes the shipped table of made-up Jilin depots. None exists; every figure is drawn from a seed.

python -m grainsage.miner.projects.made_up > data/depots/jilin_made_up.csv
"""

import sys

import numpy as np

from ...knowledge.depots.tables.columns import MADE_UP
from ...knowledge.depots.tables.gazetteer import Gazetteer
from ...knowledge.pack.folders import shipped
from ...knowledge.pack.loading import load_pack
from ...knowledge.pack.tables import write_sheet

SEED = 2026
#: For each kind: how many there are, and the typical capacity (t), purchase and rotation as shares of it,
#: the chance of having a dryer, and the mean number of rail lines.
_KINDS = {
    "中心库": (18, 260_000, 0.55, 0.30, 1.0, 2.2),
    "储备库": (44, 75_000, 0.50, 0.33, 0.95, 0.9),
    "收储库": (72, 20_000, 0.85, 0.15, 0.8, 0.15),
    "收购点": (66, 4_500, 1.20, 0.05, 0.35, 0.0),
}
_WITHOUT_COORDINATES = 0.1


def made_up_depots() -> str:
    random = np.random.default_rng(SEED)
    counties = list(Gazetteer(load_pack(shipped()["maize"])).counties.values())
    # The plain in the west and centre grows most of the grain; city districts hold few depots.
    odds = np.array(
        [
            (3 if c.lon < 126.8 and c.lat > 43 else 1) / (3 if c.name.zh.endswith("区") else 1)
            for c in counties
        ]
    )
    kinds = random.permutation([kind for kind, (count, *_) in _KINDS.items() for _ in range(count)])

    def about(typical: float, spread: float, digits: int) -> str:
        return str(int(round(typical * random.lognormal(0, spread), digits)))

    rows = []
    for number, kind in enumerate(kinds, start=1):
        _, typical, bought, rotated, dryer, rail = _KINDS[kind]
        county = counties[random.choice(len(counties), p=odds / odds.sum())]
        capacity = int(about(typical, 0.33, -2))
        purchase = int(about(capacity * bought, 0.3, -1))
        lat, lon = np.array([county.lat, county.lon]) + random.uniform(-0.07, 0.07, 2)
        placed = random.random() >= _WITHOUT_COORDINATES
        rows.append({
            "编号": f"{MADE_UP}{number:03}",
            "粮库名称": f"虚构粮库{number:03}",
            "市州": (county.prefecture or county.name).zh,
            "所在县": county.name.zh,
            "纬度": f"{lat:.4f}" if placed else "",
            "经度": f"{lon:.4f}" if placed else "",
            "库型": kind,
            "仓容(吨)": str(capacity),
            "占地面积(平方米)": about(25 * capacity**0.75, 0.25, -2),
            "职工人数(人)": str(3 + int(about(0.06 * capacity**0.6, 0.25, 0))),
            "铁路专用线(条)": str(random.binomial(3, rail / 3)),
            "公路线(条)": str(1 + random.binomial(3, min(0.8, capacity / 200_000 + 0.1))),
            "年收购量(吨)": str(purchase),
            "年烘干量(吨)": about(purchase * 0.55, 0.3, -1) if random.random() < dryer else "0",
            "年轮换量(吨)": about(capacity * rotated, 0.3, -1),
        })  # fmt: skip
    return write_sheet(list(rows[0]), rows)


if __name__ == "__main__":
    sys.stdout.buffer.write(made_up_depots().encode())
