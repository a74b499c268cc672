import random

import numpy as np


def own_rng(prisoner, boxes, rng):
    for box in rng.sample(range(len(boxes)), boxes.opens):
        boxes[box]


def relabelled(prisoner, boxes, team_rng):
    labels = list(range(len(boxes)))
    team_rng.shuffle(labels)
    slip = boxes[labels[prisoner]]
    while slip != prisoner:
        slip = boxes[labels[slip]]


def library(prisoner, boxes):
    random.sample(boxes, boxes.opens)


def with_numpy(prisoner, boxes):
    for box in np.random.permutation(len(boxes)):
        boxes[box]


def any_hat(prisoner, hats, colours, rng, team_rng):
    return (rng.randrange(colours) + team_rng.randrange(colours)) % colours
