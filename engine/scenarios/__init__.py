"""What if: scenarios, what is certain, and what is likely."""
