def strategy(prisoner, boxes):
    if boxes[0] == 3:
        boxes[len(boxes)]
