import os

STEPS = {"L": (0, 1), "R": (0, -1), "U": (1, 0), "D": (-1, 0)}
GOAL = [*range(1, 16), 0]


def load():
    name = input("Enter puzzle file: ")
    while not os.access(name, os.R_OK):
        name = input("No such file. Enter puzzle file: ")
    return [int(word) for word in os.read(os.open(name, os.O_RDONLY), 999).split()]


def show(tiles):
    for row in range(0, 16, 4):
        print("".join(f"{tile or '-':>4}" for tile in tiles[row : row + 4]))


def ask(prompt, letters):
    while (letter := input(prompt).upper()) not in list(letters):
        pass
    return letter


def play(tiles):
    show(tiles)
    while (key := ask("Your move: ", "LRUDQ")) != "Q":
        gap = tiles.index(0)
        row, col = gap // 4 + STEPS[key][0], gap % 4 + STEPS[key][1]
        if 0 <= row < 4 and 0 <= col < 4:
            tiles[gap], tiles[row * 4 + col] = tiles[row * 4 + col], 0
        show(tiles)
        if tiles == GOAL:
            print("You win!")
            return True
    return False


if __name__ == "__main__":
    while play(load()) and ask("Play again? (Y/N): ", "YN") == "Y":
        pass
