OUTCOMES = ["sleep", "mood", "pain", "steps"]
ALPHA = 0.05 / len(OUTCOMES)
