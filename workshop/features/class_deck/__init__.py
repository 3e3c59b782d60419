"""The class makes the deck: proposals, reviews, the teacher's merging, remixes and a licence."""
