"""Connect Four as a learner writes it: `four.py WIDTH HEIGHT [announces]`. The bot takes the first open column."""

import sys

width, height = int(sys.argv[1]), int(sys.argv[2])
columns = [[] for _ in range(width)]

while any(len(discs) < height for discs in columns):
    for row in reversed(range(0 if "announces" in sys.argv else height)):
        print("|" + "|".join(discs[row] if row < len(discs) else " " for discs in columns) + "|")
    while not 1 <= (typed := int(input(f"Red, choose a column (1-{width}): "))) <= width:
        print("No such column.")
    columns[typed - 1].append("R")
    print(f"Red drops in column {typed}.")
    for number, discs in enumerate(columns, 1):
        if len(discs) < height:
            discs.append("Y")
            print(f"Yellow drops in column {number}.")
            break
for row in reversed(range(0 if "announces" in sys.argv else height)):
    print("|" + "|".join(discs[row] for discs in columns) + "|")
