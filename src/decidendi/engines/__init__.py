"""What the commands ask of many documents, and how it goes to Ray or resumes."""
