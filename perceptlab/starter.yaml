# Settings here lie over the defaults. As it stands, this runs on generated images.
# Remove the # from the lines that you need, then run: perceptlab --cores 2
# A run lists all its settings in results/records/all/config.yaml.
seed: 0

datasets:
  # my_faces: {path: photos/faces}    # A folder, zip or tar with one sub-folder for each class.
  # my_birds: {manifest: birds.csv}   # Columns: path, label, and optionally split.
  # my_codes: {features: codes.csv}   # Columns: label, optionally split, then numbers.

expertise:
  # faces: my_faces
  # objects: [my_birds]
  # sample: {classes: all, images: all}  # The default draws 10 classes of 16 images.
  # participants: people.csv             # Columns: id, cfmt, and optionally experience and vet.
  # scales: {cfmt_out_of: 72}            # If scores are not proportions.
  # conditions: {inverted: {rotate: 180}}  # Changes to the test images.

cost:
  # images: photos/flowers   # Pictures to score and rank: perceptlab pictures --cores 2
  # choices: trials.csv      # Columns: chooser, image_a, image_b, chosen.
  # ratings: ratings.csv     # Columns: rater, image, rating.
