"""The pretrained model of the front end."""

from perceptlab.models.expertise.front_ends.built_in import FRONT_ENDS
from perceptlab.models.expertise.front_ends.settings import BuiltIn, Pretrained
from perceptlab.planning.cases import Case
from perceptlab.planning.expertise import datasets, demands, front_ends
from perceptlab.planning.model_folders import ChosenModel, ModelFolders, as_setting
from perceptlab.planning.rules import Demand, FileSetting
from perceptlab.planning.user_files import size_in_bytes


def _chosen(case: Case) -> ChosenModel:
    model = case.config.expertise.front_end.model
    return ChosenModel("expertise.front_end.model", model, tuple(FRONT_ENDS))


class Weights:
    """What the rules ask about that model."""

    def __init__(self, folders: ModelFolders) -> None:
        self._folders = folders

    def download(self, case: Case) -> str | None:
        """The checkpoint's output, if this case needs it."""
        if not front_ends.is_pretrained(case):
            return None
        return self._folders.download(case, _chosen(case))

    def _pretrained(self, case: Case) -> Pretrained:
        saved = self._folders.saved(case, _chosen(case))
        front_end = case.config.expertise.front_end
        return Pretrained(**dict(saved), layer=front_end.layer, most_values=front_end.most_values)

    def layer(self, case: Case) -> FileSetting:
        """The model as far as the configured layer."""
        return as_setting(case, self._pretrained(case))

    def side(self, case: Case) -> int:
        return self._pretrained(case).side

    def resizing_method(self, case: Case) -> str:
        return self._pretrained(case).method

    def front_end(self, case: Case) -> BuiltIn | Pretrained:
        """Whichever kind the data sets' images pass through."""
        if front_ends.is_pretrained(case) and datasets.names_with_images(case):
            return self._pretrained(case)
        return front_ends.built_in(case)

    def checksums(self, case: Case) -> dict[str, str]:
        """For the record."""
        if not isinstance(self.front_end(case), Pretrained):
            return {}
        return self._folders.checksums(case, _chosen(case))

    def demand(self, case: Case) -> Demand:
        return self.demand_for(case, demands.whole_datasets(case).seconds)

    def demand_for(self, case: Case, seconds: float) -> Demand:
        """For pictures that would take so many `seconds` without the model."""
        megabytes = sum(map(size_in_bytes, self.layer(case).states)) / 1e6
        return Demand(1500 + 4 * megabytes, seconds * (1 + megabytes / 20))
