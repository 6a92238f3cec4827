"""Figure 4: how training moves the object classes in the hidden layer."""
