"""Play one match that the first player wins and one that ties."""

from games.rps import Game, Player


def show(first_choices: list[str], second_choices: list[str]) -> None:
    players = Player("Ann"), Player("Bob")
    for player, choices in zip(players, (first_choices, second_choices), strict=True):
        for choice in choices:
            player.choose(choice)
    winner = Game(*players).winner()
    throws = " against ".join(f"{each.name} ({', '.join(each.choices)})" for each in players)
    print(f"{throws}: {f'{winner} wins' if winner else 'a tie'}")


if __name__ == "__main__":
    show(["Rock", "Paper"], ["Scissors", "Rock"])
    show(["Rock", "Paper"], ["Scissors", "Scissors"])
