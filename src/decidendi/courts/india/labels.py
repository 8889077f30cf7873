"""What the Court can do with a case, in the words of ILDC."""

TARGET = "outcome"
ACCEPTED, REJECTED = "accepted", "rejected"
