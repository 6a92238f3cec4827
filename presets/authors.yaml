# The choices of the first author's public MATLAB demo, where the paper is silent or differs.
expertise:
  pca: {scaling: per_image}
  network:
    output: linear
    biases: false
    initial_weights: [-0.5, 0.5]
    added_weights: [0, 1]
    error: sum
