# Real photographs, downloaded from their makers. To use a copy on disk, set datasets.<name>.path.
expertise:
  faces: cmu_faces
  objects: [leeds_butterflies, eth80_cars, uci_leaves]
  # These verdicts concern the papers, so they get the precision to stay put at another seed.
  population: {draws: 160}
  representation: {per_draw: 2}
cost: {patterns: 100, starts_per_pattern: 3}  # The same 300 runs of each condition.
