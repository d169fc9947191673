"""The pages of a campaign that are the same in every game. `screens` says how a game adds its own."""
