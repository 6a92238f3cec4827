# A first look. Everything runs, but on too few subjects and patterns to judge a claim by.
expertise:
  population: {draws: 3, networks: 24}
  moderation: {subjects: 64}
  single_category: {subjects: 60}
  representation: {networks: 3, per_draw: 1}
  learning_curves: {hidden: [4, 8], networks: 2, epochs: 30}
cost:
  patterns: 4
  starts_per_pattern: 2
  starts: 16
robustness:
  vary:
    - expertise.network.output: [softmax]
    - cost.model.features: [2]
power: {pool: 512, sample_sizes: [32, 64, 128], cohorts: 100}
figures: {dpi: 100}
