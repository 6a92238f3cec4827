# Real photographs, downloaded from their makers. To use a copy on disk, set datasets.<name>.path.
expertise:
  faces: cmu_faces
  objects: [leeds_butterflies, eth80_cars, uci_leaves]
