# Pretrained models, for either study.
from perceptlab.planning.downloaded import not_downloaded
from perceptlab.planning.model_folders import ModelFolders
from perceptlab.planning.rules import label


checkpoint download_model:
    """Fetch a timm model. Planning waits for it, since the keys hold its checksum."""
    output:
        model=directory("downloads/models/{key}/model"),
    log:
        "logs/downloads/models/{key}.log",
    wildcard_constraints:
        key=not_downloaded("models/*/model"),
    localrule: True
    conda:
        "../../envs/networks.yaml"
    params:
        name=label("name"),
        setting=label("setting"),
        other_names=label("other_names"),
    script:
        "../../scripts/download_model.py"


MODEL_FOLDERS = ModelFolders(rules.download_model.output.model, checkpoints.download_model.get)
