"""A preference lab's study: its pictures, choices and ratings."""
