# A deep network in place of the Gabor bank. It needs the extra `networks`, or --sdm conda.
# ResNet-50 is the network that vision science most often compares with people and brains, and it
# runs on a laptop's CPU. These ImageNet weights are timm's own, under the Apache 2.0 licence.
expertise:
  front_end: {model: resnet50.a1_in1k}
# `robustness` then sets it beside the other front ends, on the same images and splits.
robustness:
  vary:
    - expertise.front_end.model: [gabor, pixels]
