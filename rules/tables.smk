# Statistics. {root} is `results`, or a folder under work/variants for `robustness`.


rule describe_data:
    """List every image with its role, and each data set with its origin."""
    input:
        unpack(plan.inputs("describe_data")),
    output:
        datasets="results/expertise/data/datasets.csv",
        index="results/expertise/data/images.csv",
    log:
        "logs/describe_data.log",
    localrule: True
    conda:
        "../envs/arrays.yaml"
    resources:
        **plan.resources("describe_data"),
    params:
        settings=plan.settings("describe_data"),
    script:
        "../scripts/describe_data.py"


rule analyse_moderation:
    """Experiment 1."""
    input:
        unpack(plan.inputs("analyse_moderation")),
    output:
        subjects="{root}/expertise/moderation/subjects.csv",
        regression="{root}/expertise/moderation/regression.csv",
        category_scores="{root}/expertise/moderation/category_scores.csv",
        category_regression="{root}/expertise/moderation/category_regression.csv",
        claims="{root}/expertise/moderation/claims.csv",
    log:
        "logs/analyse_moderation/{root}.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_moderation"),
    params:
        settings=plan.settings("analyse_moderation"),
    script:
        "../scripts/analyse_moderation.py"


rule analyse_people:
    """Experiment 1's regression on the participants' own scores."""
    input:
        unpack(plan.inputs("analyse_people")),
    output:
        people="results/expertise/moderation/people.csv",
        people_regression="results/expertise/moderation/people_regression.csv",
        claims="results/expertise/moderation/people_claims.csv",
    log:
        "logs/analyse_people.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_people"),
    params:
        settings=plan.settings("analyse_people"),
    script:
        "../scripts/analyse_people.py"


rule analyse_single_category:
    """Experiment 2."""
    input:
        unpack(plan.inputs("analyse_single_category")),
    output:
        subjects="{root}/expertise/single_category/subjects.csv",
        regression="{root}/expertise/single_category/regression.csv",
        claims="{root}/expertise/single_category/claims.csv",
    log:
        "logs/analyse_single_category/{root}.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_single_category"),
    params:
        settings=plan.settings("analyse_single_category"),
    script:
        "../scripts/analyse_single_category.py"


rule analyse_representation:
    """The paper's Figure 4."""
    input:
        unpack(plan.inputs("analyse_representation")),
    output:
        points="{root}/expertise/representation/points.csv",
        distances="{root}/expertise/representation/distances.csv",
        claims="{root}/expertise/representation/claims.csv",
    log:
        "logs/analyse_representation/{root}.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_representation"),
    params:
        settings=plan.settings("analyse_representation"),
    script:
        "../scripts/analyse_representation.py"


rule analyse_basic_level:
    """The basic-level control."""
    input:
        unpack(plan.inputs("analyse_basic_level")),
    output:
        subjects="results/follow_ups/basic_level/subjects.csv",
        regression="results/follow_ups/basic_level/regression.csv",
        claims="results/follow_ups/basic_level/claims.csv",
    log:
        "logs/analyse_basic_level.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_basic_level"),
    params:
        settings=plan.settings("analyse_basic_level"),
    script:
        "../scripts/analyse_basic_level.py"


rule analyse_memory:
    """The memory test."""
    input:
        unpack(plan.inputs("analyse_memory")),
    output:
        subjects="results/follow_ups/memory/subjects.csv",
        regression="results/follow_ups/memory/regression.csv",
        reliability="results/follow_ups/memory/reliability.csv",
        trials="results/follow_ups/memory/trials.csv",
        claims="results/follow_ups/memory/claims.csv",
    log:
        "logs/analyse_memory.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_memory"),
    params:
        settings=plan.settings("analyse_memory"),
    script:
        "../scripts/analyse_memory.py"


rule analyse_power:
    """Resample cohorts from the pool."""
    input:
        unpack(plan.inputs("analyse_power")),
    output:
        power="results/power/power.csv",
        needed="results/power/needed.csv",
        claims="results/power/claims.csv",
    log:
        "logs/analyse_power.log",
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_power"),
    params:
        settings=plan.settings("analyse_power"),
    script:
        "../scripts/analyse_power.py"


rule analyse_patterns:
    """Means and contrasts for one experiment of the cost study."""
    input:
        unpack(plan.inputs("analyse_patterns")),
    output:
        scores="{root}/cost/{experiment}/scores.csv",
        patterns="{root}/cost/{experiment}/patterns.csv",
        conditions="{root}/cost/{experiment}/conditions.csv",
        contrasts="{root}/cost/{experiment}/contrasts.csv",
    log:
        "logs/analyse_patterns/{root}/{experiment}.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_patterns"),
    params:
        settings=plan.settings("analyse_patterns"),
    script:
        "../scripts/analyse_patterns.py"


rule compare_with_bees:
    """Set the models' preferences beside the bees'."""
    input:
        unpack(plan.inputs("compare_with_bees")),
    output:
        preferences="{root}/cost/preferences.csv",
        fit="{root}/cost/fit.csv",
        claims="{root}/cost/claims.csv",
    log:
        "logs/compare_with_bees/{root}.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("compare_with_bees"),
    params:
        settings=plan.settings("compare_with_bees"),
    script:
        "../scripts/compare_with_bees.py"


rule rank_pictures:
    """Rank the user's pictures."""
    input:
        unpack(plan.inputs("rank_pictures")),
    output:
        scores="results/cost/images/scores.csv",
        ranking="results/cost/images/ranking.csv",
    log:
        "logs/rank_pictures.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("rank_pictures"),
    params:
        settings=plan.settings("rank_pictures"),
    script:
        "../scripts/rank_pictures.py"


rule analyse_choices:
    """Test the models against the user's animals."""
    input:
        unpack(plan.inputs("analyse_choices")),
    output:
        pairs="results/cost/choices/pairs.csv",
        prediction="results/cost/choices/prediction.csv",
        claims="results/cost/choices/claims.csv",
    log:
        "logs/analyse_choices.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("analyse_choices"),
    params:
        settings=plan.settings("analyse_choices"),
    script:
        "../scripts/analyse_choices.py"


rule gather_variants:
    """Every claim under every variant."""
    input:
        unpack(plan.inputs("gather_variants")),
    output:
        variants="results/robustness/variants.csv",
        summary="results/robustness/summary.csv",
    log:
        "logs/gather_variants.log",
    localrule: True
    conda:
        "../envs/tables.yaml"
    resources:
        **plan.resources("gather_variants"),
    params:
        settings=plan.settings("gather_variants"),
    script:
        "../scripts/gather_variants.py"


rule scorecard:
    """Join the experiments' claims."""
    input:
        unpack(plan.inputs("scorecard")),
    output:
        claims="{place}/claims.csv",
    log:
        "logs/scorecard/{place}.log",
    wildcard_constraints:
        place="results|results/follow_ups",
    localrule: True
    conda:
        "../envs/arrays.yaml"
    resources:
        **plan.resources("scorecard"),
    params:
        settings=plan.settings("scorecard"),
    script:
        "../scripts/scorecard.py"
