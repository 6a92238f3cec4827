"""How well the pictures' scores predict the user's own choices and ratings."""
