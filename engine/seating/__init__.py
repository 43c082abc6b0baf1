"""Who may play in a stage, who goes on from it, and so who sits where in the next."""
