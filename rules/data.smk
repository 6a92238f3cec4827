# Sources: from the user's files, or from nothing, to the pixels that the models see.


rule download:
    """Fetch a data set's archive from its makers."""
    input:
        unpack(plan.inputs("download")),
    output:
        archive="downloads/{key}/archive",
    log:
        "logs/download/{key}.log",
    wildcard_constraints:
        key=plan.pending("download"),
    localrule: True
    conda:
        "../envs/download.yaml"
    resources:
        **plan.resources("download"),
    params:
        settings=plan.settings("download"),
    script:
        "../scripts/download.py"


rule generate_images:
    """Draw one of the generated data sets."""
    input:
        unpack(plan.inputs("generate_images")),
    output:
        images="work/generate_images/{key}/images.npy",
        index="work/generate_images/{key}/index.json",
    log:
        "logs/generate_images/{key}.log",
    priority: CHECKS_INPUT
    localrule: True
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources("generate_images"),
    params:
        settings=plan.settings("generate_images"),
    script:
        "../scripts/generate_images.py"


rule read_images:
    """Decode, mask and frame every image of a data set, and find the copies."""
    input:
        unpack(plan.inputs("read_images")),
    output:
        images="work/read_images/{key}/images.npy",
        index="work/read_images/{key}/index.json",
    log:
        "logs/read_images/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources("read_images"),
    params:
        settings=plan.settings("read_images"),
    script:
        "../scripts/read_images.py"


rule read_features:
    """Read a data set that is a table of network inputs."""
    input:
        unpack(plan.inputs("read_features")),
    output:
        vectors="work/read_features/{key}/vectors.npy",
        index="work/read_features/{key}/index.json",
    log:
        "logs/read_features/{key}.log",
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources("read_features"),
    params:
        settings=plan.settings("read_features"),
    script:
        "../scripts/read_features.py"


rule draw_stimuli:
    """Draw a batch of patterns for every condition of an experiment."""
    input:
        unpack(plan.inputs("draw_stimuli")),
    output:
        files=directory("work/draw_stimuli/{key}/files"),
        pictures="work/draw_stimuli/{key}/pictures.npz",
    log:
        "logs/draw_stimuli/{key}.log",
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources("draw_stimuli"),
    params:
        settings=plan.settings("draw_stimuli"),
    script:
        "../scripts/draw_stimuli.py"


rule export_stimuli:
    """Put an experiment's printable stimuli in one folder."""
    input:
        unpack(plan.inputs("export_stimuli")),
    output:
        stimuli=directory("results/cost/{experiment}/stimuli"),
    log:
        "logs/export_stimuli/{experiment}.log",
    localrule: True
    conda:
        "../envs/arrays.yaml"
    resources:
        **plan.resources("export_stimuli"),
    params:
        settings=plan.settings("export_stimuli"),
    script:
        "../scripts/export_stimuli.py"


rule read_pictures:
    """Decode a batch of the user's pictures for the cost models."""
    input:
        unpack(plan.inputs("read_pictures")),
    output:
        pictures="work/read_pictures/{key}/pictures.npz",
        checksums="work/read_pictures/{key}/checksums.json",
    log:
        "logs/read_pictures/{key}.log",
    wildcard_constraints:
        key=plan.pending("read_pictures"),
    priority: CHECKS_INPUT
    conda:
        "../envs/images.yaml"
    resources:
        **plan.resources("read_pictures"),
    params:
        settings=plan.settings("read_pictures"),
    script:
        "../scripts/read_pictures.py"
