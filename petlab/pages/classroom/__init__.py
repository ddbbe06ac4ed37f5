"""A class that takes the lessons: the student's way in, the teacher's page, and the projector."""
