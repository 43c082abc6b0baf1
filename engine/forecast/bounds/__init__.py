"""What is certain. Everything here is a proof."""
