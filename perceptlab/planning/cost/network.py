"""The pretrained network that measures a lab's pictures."""

from perceptlab.lab.preference.pictures.settings import Sight
from perceptlab.planning.cases import Case
from perceptlab.planning.cost import pictures
from perceptlab.planning.model_folders import ChosenModel, ModelFolders, as_setting
from perceptlab.planning.rules import Demand, FileSetting
from perceptlab.planning.user_files import size_in_bytes


def _chosen(case: Case) -> ChosenModel:
    return ChosenModel("cost.network", str(case.config.cost.network))


class Network:
    """What the rules ask about the model that cost.network names."""

    def __init__(self, folders: ModelFolders) -> None:
        self._folders = folders

    def download(self, case: Case) -> str | None:
        """The checkpoint's output, if this case needs it."""
        if not case.config.cost.network:
            return None
        return self._folders.download(case, _chosen(case))

    def model(self, case: Case) -> FileSetting:
        return as_setting(case, self._folders.saved(case, _chosen(case)))

    def sight(self, case: Case) -> Sight:
        """The cost models' channel and size do not concern the network."""
        shared = case.config.seeing.model_dump(exclude={"channel", "image_size"})
        return Sight(**shared, image_size=self._folders.saved(case, _chosen(case)).side)

    def checksums(self, case: Case) -> dict[str, str]:
        """For the record."""
        if not pictures.has_network(case):
            return {}
        return self._folders.checksums(case, _chosen(case))

    def demand(self, case: Case) -> Demand:
        megabytes = sum(map(size_in_bytes, self.model(case).states)) / 1e6
        return Demand(1500 + 4 * megabytes, case.config.jobs.pictures * (1 + megabytes / 20))
