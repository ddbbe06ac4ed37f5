"""Each question that the rules ask, phase by phase: its prompt, its moves, and why others are refused."""
