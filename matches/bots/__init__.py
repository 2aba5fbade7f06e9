"""Computer opponents. `sage` and `judgement` load the engine, so only its own processes import them."""
