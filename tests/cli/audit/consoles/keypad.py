"""A padded board that is numbered like a keypad, after a name and a pause. The bot takes the first free cell."""

board = [" "] * 10


def draw():
    rows = [f"   |   |\n {board[i]} | {board[i + 1]} | {board[i + 2]}\n   |   |" for i in (7, 4, 1)]
    print("\n-----------\n".join(rows))


def has_won(mark):
    lines = ["123", "456", "789", "147", "258", "369", "159", "357"]
    return any(all(board[int(key)] == mark for key in line) for line in lines)


name = input("What is your name?\n")
input(f"Hello, {name}. Press Enter to start...")
while True:
    board[next(key for key in (7, 8, 9, 4, 5, 6, 1, 2, 3) if board[key] == " ")] = "O"
    draw()
    if has_won("O") or " " not in board[1:]:
        break
    while board[key := int(input("What is your next move? (1-9)\n"))] != " ":
        pass
    board[key] = "X"
input("Do you want to play again? (yes or no)\n")
