"""The facts behind the debrief's charts and questions, for the projector and the report alike."""
