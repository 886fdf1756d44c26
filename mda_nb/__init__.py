from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_PUBLIC = {
    "data.catalog": "load datasets",
    "data.dataset": "Dataset",
    "data.export": "export",
    "data.messages": "InputError",
    "data.read": "read add_links",
    "data.simulation": "simulate",
    "models.base": "Model",
    "models.baselines": "Popularity SeedRule RecentPapers",
    "models.comparators": "ResourceAllocation CollaborativeFiltering EPLMI",
    "models.ensemble": "Ensemble",
    "models.reconstructions": "GRNMF INLMI",
    "models.slnpm": "SLNPM",
    "models.snfimc": "SNFIMC IMCMDA",
    "evaluation.splits": "KFold LeaveOneOut NewRows NewColumns TimeSplit",
    "evaluation.exchange": "export_splits read_splits",
    "evaluation.evaluate": "evaluate",
    "evaluation.statistics": "summarize compare",
    "evaluation.tuning": "tune Tuned",
    "evaluation.leaks": "check_leak",
    "report.candidates": "candidates",
    "report.output": "save",
}
_HOME = {name: module for module, names in _PUBLIC.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name == "plots":
        return import_module("mda_nb.report.plots")
    if name in _HOME:
        return getattr(import_module(f"mda_nb.{_HOME[name]}"), name)
    raise AttributeError(f"module 'mda_nb' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*_HOME, "plots"])
