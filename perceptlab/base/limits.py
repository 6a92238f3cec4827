"""The largest inputs that are accepted. docs/own-data.md lists them for users."""

PIXELS = 120_000_000  # in one image
SET_PIXELS = 4_000_000_000  # in a data set, at the size that the model sees
FILE_BYTES = 1_000_000_000  # one image or table
FILES = 200_000  # in one folder or archive
ARCHIVE_BYTES = 50_000_000_000  # unpacked
TABLE_ROWS = 1_000_000
INPUTS = 16_384  # to a network
HIDDEN_UNITS = 1_024
CLASSES = 1_000  # trained on, in one category
EPOCHS = 100_000
SUBJECTS = 1_000_000
