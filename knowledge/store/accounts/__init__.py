"""Who may sign in: accounts, the tokens that stand for them, and wrong guesses of passwords."""
