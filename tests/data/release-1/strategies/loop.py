def strategy(prisoner, boxes):
    """Follow the slips."""
    box = prisoner
    while boxes[box] != prisoner:
        box = boxes[box]


def along_the_row(prisoner, boxes):
    for step in range(boxes.opens):
        if boxes[(prisoner + step) % len(boxes)] == prisoner:
            return
