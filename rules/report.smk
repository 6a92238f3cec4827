# Figures, pages and records. Nothing here trains or fits.


rule plot_data:
    """The contact sheet and the filter bank."""
    input:
        unpack(plan.inputs("plot_data")),
    output:
        **figure("results/expertise/data/contact_sheet", "Expertise"),
        **figure("results/expertise/data/filter_bank", "Expertise"),
        filters="results/expertise/data/filters.csv",
    log:
        "logs/plot_data.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_data"),
    params:
        settings=plan.settings("plot_data"),
    script:
        "../scripts/plot_data.py"


rule plot_moderation:
    """The paper's Figure 2, and the same for each category."""
    input:
        unpack(plan.inputs("plot_moderation")),
    output:
        **figure("results/expertise/moderation/moderation", "Expertise"),
        **figure("results/expertise/moderation/by_category", "Expertise"),
    log:
        "logs/plot_moderation.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_moderation"),
    params:
        settings=plan.settings("plot_moderation"),
    script:
        "../scripts/plot_moderation.py"


rule plot_single_category:
    """The paper's Figure 3."""
    input:
        unpack(plan.inputs("plot_single_category")),
    output:
        **figure("results/expertise/single_category/single_category", "Expertise"),
    log:
        "logs/plot_single_category.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_single_category"),
    params:
        settings=plan.settings("plot_single_category"),
    script:
        "../scripts/plot_single_category.py"


rule plot_representation:
    """The paper's Figure 4."""
    input:
        unpack(plan.inputs("plot_representation")),
    output:
        **figure("results/expertise/representation/representation", "Expertise"),
    log:
        "logs/plot_representation.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_representation"),
    params:
        settings=plan.settings("plot_representation"),
    script:
        "../scripts/plot_representation.py"


rule plot_curves:
    """Learning curves."""
    input:
        unpack(plan.inputs("plot_curves")),
    output:
        **figure("results/expertise/learning_curves/learning_curves", "Expertise"),
    log:
        "logs/plot_curves.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_curves"),
    params:
        settings=plan.settings("plot_curves"),
    script:
        "../scripts/plot_curves.py"


rule plot_patterns:
    """One experiment of the cost study."""
    input:
        unpack(plan.inputs("plot_patterns")),
    output:
        **figure("results/cost/{experiment}/psnr", "Cost"),
        **figure("results/cost/{experiment}/stimuli", "Cost"),
        **figure("results/cost/{experiment}/reconstructions", "Cost"),
        **figure("results/cost/{experiment}/features", "Cost"),
    log:
        "logs/plot_patterns/{experiment}.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_patterns"),
    params:
        settings=plan.settings("plot_patterns"),
    script:
        "../scripts/plot_patterns.py"


rule plot_pictures:
    """The user's pictures."""
    input:
        unpack(plan.inputs("plot_pictures")),
    output:
        **figure("results/cost/images/ranking", "Cost"),
        **figure("results/cost/images/extremes", "Cost"),
        **figure("results/cost/images/learnt", "Cost"),
    log:
        "logs/plot_pictures.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_pictures"),
    params:
        settings=plan.settings("plot_pictures"),
    script:
        "../scripts/plot_pictures.py"


rule plot_choices:
    """The user's animals' choices."""
    input:
        unpack(plan.inputs("plot_choices")),
    output:
        **figure("results/cost/choices/choices", "Cost"),
    log:
        "logs/plot_choices.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_choices"),
    params:
        settings=plan.settings("plot_choices"),
    script:
        "../scripts/plot_choices.py"


rule plot_basic_level:
    """Both arms of the basic-level control."""
    input:
        unpack(plan.inputs("plot_basic_level")),
    output:
        **figure("results/follow_ups/basic_level/basic_level", "Follow-ups"),
    log:
        "logs/plot_basic_level.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_basic_level"),
    params:
        settings=plan.settings("plot_basic_level"),
    script:
        "../scripts/plot_basic_level.py"


rule plot_memory:
    """The memory test."""
    input:
        unpack(plan.inputs("plot_memory")),
    output:
        **figure("results/follow_ups/memory/memory", "Follow-ups"),
    log:
        "logs/plot_memory.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_memory"),
    params:
        settings=plan.settings("plot_memory"),
    script:
        "../scripts/plot_memory.py"


rule plot_power:
    """Power by sample size."""
    input:
        unpack(plan.inputs("plot_power")),
    output:
        **figure("results/power/power_curves", "Power"),
    log:
        "logs/plot_power.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_power"),
    params:
        settings=plan.settings("plot_power"),
    script:
        "../scripts/plot_power.py"


rule plot_robustness:
    """A specification curve for each claim."""
    input:
        unpack(plan.inputs("plot_robustness")),
    output:
        curves=report(
            directory("results/robustness/curves"),
            patterns=["{curve}.png"],
            caption=caption("curves"),
            category="Robustness",
        ),
    log:
        "logs/plot_robustness.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("plot_robustness"),
    params:
        settings=plan.settings("plot_robustness"),
    script:
        "../scripts/plot_robustness.py"


rule record:
    """Save a target's config, package versions and input checksums. Clear retired results."""
    input:
        unpack(plan.inputs("record")),
    output:
        config="results/records/{target}/config.yaml",
        versions="results/records/{target}/versions.csv",
        inputs="results/records/{target}/inputs.csv",
    log:
        "logs/record/{target}.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("record"),
    params:
        settings=plan.settings("record"),
        retired=plan.retired,
    script:
        "../scripts/record.py"


rule page:
    """One self-contained page for a target."""
    input:
        unpack(plan.inputs("page")),
    output:
        page="{place}/report.html",
    log:
        "logs/page/{place}.log",
    localrule: True
    conda:
        "../envs/figures.yaml"
    resources:
        **plan.resources("page"),
    params:
        settings=plan.settings("page"),
    script:
        "../scripts/page.py"
