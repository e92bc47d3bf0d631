"""Reference figures for Set, each with its source."""

from puzzlelab.setgame import DECK

# Donald Knuth, SETSET-ALL.
SET_FREE_LAYOUTS = {
    1: 81,
    2: 3240,
    3: 84240,
    4: 1579500,
    5: 22441536,
    6: 247615056,
    7: 2144076480,
    8: 14587567020,
    9: 77541824880,
    10: 318294370368,
    11: 991227481920,
    12: 2284535476080,
    13: 3764369026080,
    14: 4217827554720,
    15: 2970003246912,
    16: 1141342138404,
    17: 176310866160,
    18: 6482268000,
    19: 13646880,
    20: 682344,
    21: 0,
}

# R. Settergren, Enumerating Deals in the Game of SET.
LAYOUTS_BY_SETS = {
    3: [84240, 1080],
    6: [247615056, 71772480, 5068440, 84240],
    9: [
        77541824880,
        108956689920,
        56941354080,
        15417548640,
        1857807900,
        160729920,
        11119680,
        0,
        758160,
        0,
        0,
        0,
        1170,
    ],
    12: [
        2284535476080,
        10266579666720,
        18459179294400,
        19278240770880,
        12746054337120,
        5650817178240,
        1649199670560,
        330527433600,
        48500063820,
        8323838640,
        2091005280,
        160729920,
        86346000,
        21340800,
        3032640,
    ],
}

# A separate simulation: [Sets, NoSets] by size, and games by cards left. The random rule agrees
# with the 10^9 games published with Marmoset.
GAMES = 20000000
GAME_TALLIES = {
    "first": {12: [430945847, 28748176], 15: [27425279, 305969], 18: [291378, 8], 21: [7, 0]},
    "random": {12: [429191295, 30478780], 15: [29060444, 329910], 18: [313894, 15], 21: [14, 0]},
}
CARDS_LEFT = {
    "first": {0: 303914, 3: 0, 6: 9758239, 9: 8549379, 12: 1374593, 15: 13860, 18: 15, 21: 0},
    "random": {0: 244528, 3: 0, 6: 9365394, 9: 8900238, 12: 1474717, 15: 15116, 18: 7, 21: 0},
}

# Peter Norvig's SET notebook, from 100,000 deals and 4,000 games: [Sets, NoSets] by size.
NOTEBOOK = {
    "opening": {12: [96844, 3156], 15: [99963, 37]},
    "game": {12: [86065, 5871], 15: [5595, 64], 18: [57, 0]},
    "after-no-set": {12: [26426, 3242], 15: [3207, 35]},
}

SET_FREE_15 = "2P=0 3P=D 2R=0 3GO0 2POD 3R@D 2RO0 2ROS 1P@S 2P@0 3ROS 2GOD 2P@D 1GOD 3GOS"

# Variants, from plain brute-force and simulation programs that share no code with this project.
# The largest set-free layouts for four and five features are OEIS A090245.

# (features, rule, table): games with the random pick, and the chance of no set fresh and in play.
VARIANT_GAMES = {
    (4, "set", 12): (2_000_000, 0.03231, 0.06638),
    (4, "set", 9): (500_000, 0.29672, 0.48001),
    (4, "set", 10): (500_000, 0.16934, 0.30371),
    (4, "set", 15): (300_000, 0.00037, 0.00084),
    (3, "set", 6): (2_000_000, 0.36245, 0.42236),
    (3, "set", 9): (2_000_000, 0.00045, 0.00059),
    (5, "set", 15): (200_000, 0.12903, 0.41365),
    (5, "set", 16): (100_000, 0.07921, 0.30202),
    (4, "superset", 8): (500_000, 0.02364, 0.02376),
}

# (features, rule): the sets in the deck, and the largest set-free layout.
VARIANT_DECKS = {
    (2, "set"): (12, 4),
    (3, "set"): (117, 9),
    (4, "set"): (1080, 20),
    (5, "set"): (9801, 45),
    (3, "superset"): (2106, 6),
    (4, "superset"): (63180, 9),
}

VARIANT_SET_FREE_LAYOUTS = {
    (3, "set"): {3: 2808, 4: 14742, 5: 50544, 6: 107406, 7: 126360, 8: 63180, 9: 2106, 10: 0},
    (5, "set"): {3: 2352240, 4: 139370220, 5: 6495005088, 7: 7836333723504},
    (4, "superset"): {
        4: 1600560, 5: 20925216, 6: 169019136, 7: 668697120, 8: 750578400, 9: 19712160, 10: 0
    },
}  # fmt: skip

NINE_OF_THREE_FEATURES_BY_SETS = [
    2106, 227448, 812916, 1550952, 1337310, 657072, 92664, 0, 6318, 0, 0, 0, 39
]  # fmt: skip

CAP = tuple(c for c in DECK if any(c) and (c[0] * c[1] + c[2] ** 2 + c[3] ** 2) % 3 == 0)
"""20 cards with no set: the points of an elliptic quadric, which no line meets three times."""
