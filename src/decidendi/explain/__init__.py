"""The passages behind a prediction."""
