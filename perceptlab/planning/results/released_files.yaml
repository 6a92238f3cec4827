# What each release without a list of its files wrote under results/, by the target of its record.
# An entry has a folder and its files. With `when`, it applies only if that setting is given, or that was used.
# With `beside`, it applies only if that file is there, since the user's data decided it.
# A name with no ending is a figure. earlier_releases.py adds numbered files.
0.1.0:
  all:
    - {folder: ., files: [claims.csv, report.html]}
  expertise:
    - &data {folder: expertise/data, files: [datasets.csv, images.csv, contact_sheet]}
    - &filters {folder: expertise/data, when: Gabor filters, files: [filters.csv, filter_bank]}
    - folder: expertise/moderation
      files: [subjects.csv, regression.csv, category_scores.csv, category_regression.csv, claims.csv,
              moderation, by_category]
    - folder: expertise/moderation
      when: expertise.participants
      beside: people_claims.csv
      files: [people.csv, people_regression.csv, people_claims.csv]
    - folder: expertise/single_category
      files: [subjects.csv, regression.csv, claims.csv, single_category]
    - folder: expertise/representation
      files: [points.csv, distances.csv, claims.csv, representation]
    - &learning_curves {folder: expertise/learning_curves, files: [curves.csv, learning_curves]}
  cost:
    - {folder: cost, files: [preferences.csv, fit.csv, claims.csv]}
    - &nectar_guides
      folder: cost/nectar_guides
      files: &patterns [scores.csv, patterns.csv, conditions.csv, contrasts.csv, psnr, stimuli,
                        reconstructions, features]
    - &foliage {folder: cost/foliage, files: *patterns}
    - &symmetry {folder: cost/symmetry, files: *patterns}
    - {folder: cost/images, when: cost.images, files: [scores.csv, ranking.csv, ranking, extremes, learnt]}
    - {folder: cost/choices, when: cost.choices, files: [pairs.csv, prediction.csv, claims.csv, choices]}
  follow_ups:
    - &described {folder: expertise/data, files: [datasets.csv, images.csv]}
    - {folder: follow_ups, files: [claims.csv, report.html]}
    - &basic_level
      folder: follow_ups/basic_level
      files: [subjects.csv, regression.csv, claims.csv, basic_level]
    - &memory
      folder: follow_ups/memory
      files: [subjects.csv, regression.csv, reliability.csv, trials.csv, claims.csv, memory]
  power:
    - *described
    - &power {folder: power, files: [power.csv, needed.csv, claims.csv, power_curves, report.html]}
  robustness:
    - *described
    - {folder: robustness, files: [variants.csv, summary.csv, report.html]}

0.2.0:
  all:
    - {folder: ., files: &page [report.html, summary.txt, methods.txt, references.bib]}
    - {folder: ., files: [claims.csv]}
  expertise:
    - {folder: expertise, files: *page}
    - {folder: expertise, files: [networks.npz, read.csv, read.txt]}
    - *data
    - *filters
    - *learning_curves
    - {folder: expertise/population, files: [curve.csv, population]}
    - folder: expertise/moderation
      files: [population.csv, claims.csv, outcomes.csv, subjects.csv, regression.csv, cohort_claims.csv,
              category_scores.csv, category_regression.csv, moderation, by_category]
    - folder: expertise/moderation
      when: expertise.participants
      beside: people_claims.csv
      files: [people.csv, people_regression.csv, people_claims.csv, people_category_scores.csv,
              people_category_regression.csv]
    - folder: expertise/single_category
      files: [population.csv, claims.csv, outcomes.csv, subjects.csv, regression.csv, single_category]
    - folder: expertise/representation
      files: [separation.csv, points.csv, distances.csv, claims.csv, representation]
    - folder: expertise/conditions
      beside: by_experience.csv
      files: [scores.csv, by_ability.csv, by_experience.csv, claims.csv, conditions]
    - folder: expertise/fit
      when: expertise.participants
      beside: predictors.png
      files: [fit.csv, predictions.csv, claims.csv, predictors]
    - {folder: expertise/export, when: expertise.export, files: [responses.csv, confusions.csv]}
  cost:
    - {folder: cost, files: *page}
    - folder: cost
      files: [preferences.csv, fit.csv, readings.csv, claims.csv, outcomes.csv, readings, read.csv,
              read.txt]
    - *nectar_guides
    - *foliage
    - *symmetry
  pictures:
    - {folder: cost, files: [read.csv, read.txt]}
    - {folder: cost/images, files: *page}
    - folder: cost/images
      files: [scores.csv, ranking.csv, measures.csv, correlations.csv, disagreements.csv, ranking, measures,
              extremes, learnt, disagreements, next_pairs]
    - {folder: cost/images, when: picture conditions, files: [conditions.csv, contrasts.csv, by_condition]}
    - {folder: cost/images, when: cost.viewer.acuity, files: [viewer]}
    - folder: cost/choices
      when: cost.choices
      files: [pairs.csv, prediction.csv, beyond.csv, claims.csv, choices, predictors]
    - folder: cost/ratings
      when: cost.ratings
      files: [pictures.csv, prediction.csv, beyond.csv, claims.csv, ratings, predictors]
  follow_ups:
    - {folder: follow_ups, files: *page}
    - {folder: follow_ups, files: [claims.csv]}
    - *basic_level
    - *memory
  power:
    - {folder: power, files: *page}
    - *power
  robustness:
    - {folder: robustness, files: *page}
    - {folder: robustness, files: [variants.csv, summary.csv, outcomes.csv]}
    - {folder: robustness, when: cost.images, files: [ranks.csv, ranking.csv, ranks]}
  check:
    - {folder: check/expertise, files: [read.csv, read.txt]}
    - {folder: check/cost, files: [read.csv, read.txt]}
