# Every parameter, with its default. To change some, put just those in a file of your own and pass
# it with --configfile. docs/configuration.md has the details.
seed: 0  # Every random draw derives from this.
colour_profiles: convert  # Brings pictures with another profile or gamma to sRGB. `ignore` takes raw values.

# A catalogue: the studies pick from it by name. docs/own-data.md shows how to add to it.
datasets:
  faces: {generated: faces}
  butterflies: {generated: butterflies}
  cars: {generated: cars}
  leaves: {generated: leaves}
  cmu_faces:
    url: https://archive.ics.uci.edu/ml/machine-learning-databases/faces-mld/faces.tar.gz
    pattern: '(?P<label>[^/_]+)_[^/]+_(?:open|sunglasses)\.pgm'  # Not the smaller _2 and _4 copies.
    crop: [0.21875, 0.16667, 0.78125, 0.76667]  # The head: the clothes give identity away.
    stands_for: faces
    credit: CMU Face Images (Mitchell 1997). Educational use, with attribution.
  leeds_butterflies:
    url: https://zenodo.org/records/7558895/files/leedsbutterfly_dataset_v1.0.zip
    pattern: 'images/(?P<name>(?P<label>\d{3})\d+)\.png'
    mask: 'segmentations/{name}_seg0.png'
    stands_for: butterflies
    credit: Leeds Butterfly Dataset v1.0 (Wang, Markert & Everingham 2009). Cite it; no licence stated.
  eth80_cars:
    url: https://datasets.d2.mpi-inf.mpg.de/eth80/eth80-cropped256.tgz
    sha256: 3552a8199bbf011bcc795364496430dbf936816f89b96ddb7a28af67cc6e6c95
    pattern: '(?P<name>(?P<label>car\d+)-090-\d{3})\.png'  # The 16 views from ground level.
    mask: 'maps/{name}-map.png'
    stands_for: cars
    credit: ETH-80 (Leibe & Schiele 2003). No terms stated.
  uci_leaves:
    url: https://archive.ics.uci.edu/static/public/241/one+hundred+plant+species+leaves+data+set.zip
    sha256: 2313a70de450a8a6b81696174f52be1c037090af53b37c6a6313f11245e5fd4c
    pattern: '(?P<label>[^/]+)/[^/]+\.ab\.jpg'
    stands_for: leaves
    credit: One-hundred plant species leaves (Mallah, Cope & Orwell 2013). CC BY 4.0.
  epfl_cars:  # Needs your own copy, as `path`.
    pattern: 'tripod_seq_(?P<label>\d+)_\d+\.jpg'
    stands_for: cars
    credit: EPFL Multi-View Car Dataset.
  nimstim:  # Needs your own copy, as `path`.
    pattern: '(?P<label>\d+[FM])_[^/]+\.(?:bmp|tiff?|jpe?g|png)'
    stands_for: faces
    credit: NimStim Set of Facial Expressions. Restricted.

expertise:
  faces: faces  # The data set that every network learns first.
  objects: [butterflies, cars, leaves]  # The data sets that it learns next, each in a copy.
  # Any table is a file, a folder or a pattern, or {path, where, missing, recode}: see docs/tables.md.
  participants: null  # A table of id, cfmt and optionally experience and vet; null simulates people.
  columns:
    id: null  # That table's own header for the id, if it has another.
    category: null  # The same for the object category, if each person has a row for each.
    cfmt: null  # The same for the CFMT score.
    experience: null  # The same for experience. With a column for each: 'EXP_{category}'.
    vet: null  # The same for the VET score, which may also have a column for each.
    trial: null  # The header for the trial in `responses`, which shares `id` too.
    correct: null  # The same for whether a response was right.
  scales:
    cfmt_out_of: null  # The full score in that table: 100, or 72 trials; null for proportions.
    vet_out_of: null  # The same for vet.
  generated:
    classes: 20  # Classes in each generated set; raised if the sample needs more.
    images: 20  # Images in each of those classes; likewise.
  image_size: 64  # Pixels a side, as the Gabor bank and `pixels` see an image.
  copy_tolerance: 4  # Images within this RMS difference (of 255) may be copies; 0 for exact.
  sample:
    classes: 10  # The most classes drawn from each set, or `all`.
    images: 16  # Images drawn from each class, or `all`.
    test_share: 0.25  # The share of those that is held out for testing.
    draw: 0  # Which draw of classes and split the papers' own cohorts get.
  front_end:
    model: gabor  # Or `pixels`, a timm model such as resnet50.a1_in1k, or a folder that holds one.
    layer: null  # Of a timm model, such as layer3; null is the last before its classifier.
    most_values: 4096  # A layer's maps are averaged on the finest grid that gives no more.
  gabor:
    scales: 5  # Filters of 2, 4, 8, ... cycles across the image.
    orientations: 8  # Evenly spaced over half a turn.
    grid: 8  # Responses are kept on this many rows and columns.
    sigma: 3.141592653589793  # The envelope's SD, in radians of the carrier wave.
  pca:
    components: 8  # Kept at each scale. Other front ends keep as many in all.
    fit: per_category  # Or `pooled` over all categories' training images.
    scaling: unit_variance  # Or `per_image`: z-score each image's components within a scale.
    supplied: reduced  # Your own features get the PCA if they are wider than that. Or `as_given`.
  network:
    output: logistic  # With cross-entropy. Or `softmax`, `logistic_squared` or `linear`.
    biases: true  # Whether hidden and output units have biases.
    learning_rate: 0.015  # The step for each image.
    momentum: 0.01  # The share of the last step that is added to the next.
    initial_weights: [0, 1]  # The range of the uniform starting weights.
    added_weights: [0, 1]  # The same for the outputs that are added for objects.
    face_epochs: 200  # The most epochs on faces; 0 is the control for transfer.
    stop_error: 0.005  # Training on faces stops once an epoch's error is below this.
    error: mean  # That squared error is the `mean` or the `sum` over outputs.
  scoring: all_outputs  # Or `within_category`. Picks the headline; both are always reported.
  conditions: null  # Named changes to the test images, such as {inverted: {rotate: 180}}.
  test_condition: null  # One of those, or of a manifest's, to use for every test of accuracy.
  trials: null  # Your own trial list, or {path, factors, crop}: see docs/face-lab.md.
  responses: null  # People's answers to those trials: a table of id, trial and correct.
  export: false  # Whether to write item-level responses, confusions and dissimilarities.
  mapping:
    hidden_per_cfmt: 8  # Hidden units = floor(this x CFMT proportion), and at least 1.
    epochs_per_experience: 10  # Epochs on objects = this x experience, rounded.
    experience_range: [1, 9]  # The scale on which experience is rated.
  population:
    draws: 24  # Of classes and splits. Every claim about the model is judged over these.
    networks: 128  # In each draw, for each of the two experiments.
    saved_epochs: [20, 40, 70]  # Experiment 1's networks are kept at these, for later tests.
    control: null  # Or `shuffled_labels` or `noise`, afresh in each draw: then no claim should hold.
  moderation:
    subjects: 256  # Simulated people, unless there are participants.
    cfmt:
      mean: 0.78  # Of the simulated people's normal CFMT scores.
      sd: 0.13  # Their SD.
      range: [0.4722, 1]  # Scores are clipped to this.
    experience:
      mean: 4  # Of their normal experience, which is clipped to mapping.experience_range.
      sd: 1.2  # Its SD.
    group_edges: [-1.5, -0.5, 0.5, 1.5, 2]  # In SDs from the cohort's mean experience.
    experience_as: epochs  # Or `frequency`: how often objects appear, in a fixed number of epochs.
  single_category:
    subjects: 800  # For each category.
    hidden: [1, 2, 3, 5, 6, 8, 12, 16, 20, 24, 28, 32]  # Levels of ability.
    epochs: [1, 5, 10, 20, 40, 60]  # Levels of experience.
    hidden_sd: 3  # The SD of the Gaussian odds over that list, in positions.
    epochs_sd: 1.5  # The same for epochs.
    experience_as: epochs  # Or `frequency`.
  representation:
    category: null  # One of `objects`; null takes the cars, or else the first.
    hidden: 20  # Hidden units.
    networks: 12  # The first is plotted; all of them give the raw distances.
    per_draw: 4  # Networks in each of the population's draws, for the claims.
    face_epochs: [1, 200]  # Snapshots while learning faces, with no early stop.
    object_epochs: [1, 5, 200]  # Snapshots while learning objects; the last two are compared.
    components: [2, 3]  # The hidden layer's principal components that make the plane.
    experience_as: epochs  # Or `frequency`.
  learning_curves:
    hidden: [2, 4, 8, 32]  # One curve for each size.
    networks: 8  # Averaged in each curve.
    epochs: 90  # On objects.
  basic_level:
    experience_as: epochs  # Or `frequency`.
  memory:
    targets: 6  # Classes to study; fewer if that leaves under 2 for foils.
    study_images: 2  # Of each target: 1 or 2.
    trials: 72  # The most trials in a test.
    noise: 0.1  # The SD of the pixel noise in the last third, with the grey range as 1.
    classes: trained  # Or `novel`: classes never trained on, where a set has enough to spare.
    experience_as: epochs  # Or `frequency`.

cost:
  images: null  # Your own pictures: a folder, an archive, or a manifest with a `path` for each.
  mask: null  # Where each picture's mask lies in that folder or archive, as in 'masks/{name}.png'.
  bit_depth: null  # The bits that 16-bit files among them really use, such as 10 or 12.
  background: null  # Behind transparent parts: white, '#808080' (in quotes) or [r, g, b]. Null masks them.
  channel: green  # Of your pictures. Or `red`, `blue` or `grey`.
  viewer:
    acuity: null  # In cycles a degree. With the next two, it blurs your pictures as that eye would.
    distance_mm: null  # From the eye to the picture.
    width_mm: null  # Of the whole picture, as it was shown.
  network: null  # A timm model such as resnet18.a1_in1k, or its folder. It adds its layers' sparsity.
  blank_below: 1  # A picture whose SD is under this (of 255) has nothing to encode.
  compare: null  # Two models or measures to list disagreements of. Null is ICA and its closest rival.
  choices: null  # A table of image_a, image_b, ...; then `chosen`, or chose_a, chose_b, ...
  ratings: null  # A table of image and rating, or with a column for each picture.
  columns:
    path: null  # The manifest's own header for the picture, if it has another.
    mask: null  # The same for its mask.
    condition: null  # The same for its condition.
    image_a: null  # The choices' own header for the first picture.
    image_b: null  # The same for the second.
    image_c: null  # The same for a third.
    image_d: null  # The same for a fourth. Any more are headed image_e, chose_e and so on.
    chose_a: null  # The same for how often the first was chosen.
    chose_b: null  # The same for the second.
    chose_c: null  # The same for a third.
    chose_d: null  # The same for a fourth.
    chosen: null  # The same for the picture that was chosen, in a table with a row for each trial.
    chooser: null  # The same for who chose, or a list of headers that together say who.
    image: null  # The ratings' own header for the picture.
    rating: null  # The same for the rating.
    rater: null  # The same for who gave it.
  starts: 300  # Random starts for each of your pictures.
  patterns: 30  # Drawn for each condition.
  starts_per_pattern: 10  # Random starts for each drawn pattern.
  image_size: 100  # The models see a picture with the area of a square of this many pixels a side.
  model:
    patch: 3  # Pixels a side.
    features: 3  # Learnt by each model, and kept by the pca baseline.
    centre: each_patch  # Remove each patch's own mean. Or `mean_patch`: only the mean patch.
    whitening: all  # Or `features_only`: PCA first keeps as many dimensions as there are features.
    ica:
      iterations: 200  # The most for each feature.
      tolerance: 0.0001  # A feature has converged once it turns less than this.
      keep: first  # The features found first. Or `most_non_gaussian`, of all that there are.
    febam:
      trials: 20000  # One random patch in each.
      eta: 0.005  # The learning rate; below 1 / (2 (1 - 2 delta) x pixels in a patch).
      delta: 0.1  # The transmission function's shape.
  readings: [most_non_gaussian, features_only, mean_patch]  # Also judged; the last has no vote.
  # Lengths are in half-widths of the picture, and colours are red, green and blue from 0 to 255.
  stimuli:
    pixels: 400  # A side of the saved pictures.
    width_mm: 50  # Their printed width.
    nectar_guides:
      radius: 0.9  # Of the flower.
      zone_share: 0.5  # The share of the flower in the central zone, and in the peripheral one.
      ink_share: 0.5  # The share of that zone that is inked.
      stripe_period: [0.12, 0.2]  # Each pattern draws the spacing of its stripes from this range.
      background: [128, 128, 128]  # Around the flower.
      petal: [250, 220, 60]  # The flower.
      ink: [40, 40, 120]  # The guides.
    foliage:
      flower_share: 0.3  # The share of the picture that the flower covers.
      petals: [5, 8]  # Each flower draws its number of petals from this range.
      petal_depth: [0.15, 0.3]  # Likewise the depth of its petals, as a share of its radius.
      blue: [40, 80, 220]  # The blue flower. The models read only the green value.
      red: [220, 40, 40]  # The red flower.
      plain: [60, 140, 60]  # The plain background.
      photograph: null  # Your own foliage; null tints scikit-image's grass to the plain colour.
      photograph_share: 0.5  # A background is a random square with this share of its short side.
    symmetry:
      radius: 0.9  # Of the flower.
      ink_share: 0.5  # The share of it that is inked.
      low_cycles: 4  # The low spatial frequency, in cycles across the picture.
      high_cycles: 12  # The high one.
      background: [128, 128, 128]  # Around the flower.
      petal: [250, 220, 60]  # The flower.
      ink: [40, 40, 120]  # The pattern.

evidence:
  confidence: 0.95  # Of every interval.
  r2_margin: 0.15  # An R² within this of the published one counts as the same.
  psnr_margin: 0.5  # A preference that is surely under this many dB fails.
  resamples: 2000  # For bootstrap intervals.
  instrument:
    check: true  # Whether scores that could show no effect make a claim inconclusive.
    ceiling: 0.99  # A median score of this or more is at the ceiling.
    floor: 0.05  # A mean score under this share of the way from chance to 1 is at the floor.
    learnt: 0.25  # Networks must get this share of the way from chance to the nearest class mean.

robustness:
  # Each entry gives one variant for each value. Several keys in one entry are crossed.
  vary:  # The variants to run.
    - expertise.network.output: [softmax, logistic_squared, linear]
    - expertise.scoring: [within_category]
    - expertise.network.initial_weights: [[-0.5, 0.5]]
    - expertise.network.added_weights: [[-0.5, 0.5]]
    - expertise.pca.fit: [pooled]
    - expertise.pca.scaling: [per_image]
    - expertise.moderation.experience_as: [frequency]
    - cost.model.patch: [2, 5, 8]
      cost.readings: [[features_only]]  # Finding all the features of a large patch is slow.
    - cost.stimuli.foliage.blue: [[40, 20, 220], [40, 120, 220]]

power:
  pool: 16384  # Networks that cohorts are drawn from, with the population's among them.
  sample_sizes: [32, 64, 128, 256, 512, 1024, 2048, 4096]  # Cohort sizes.
  cohorts: 1000  # Drawn at each size.
  rating_reliability: [1, 0.7]  # The share of variance in experience ratings that is not noise.
  target: 0.8  # The power for which the needed size is reported.

figures:
  dpi: 200  # Of the PNG files. The PDF files are vector graphics.
  font_size: 9  # In points.
  width: 7.2  # In inches, from 5. The default fills two columns of a journal.
  svg: false  # Whether to write SVG files too, with text that can be edited.
  names: null  # Display names for data sets and conditions, such as {my_faces: Own-race faces}.

report:
  pictures: false  # Whether a page may show your own pictures, or those of a real data set.

jobs:
  subjects: 1000  # The most subjects in one job. No result depends on it.
  pictures: 50  # The most of your pictures, or patterns of each condition, in one job.
