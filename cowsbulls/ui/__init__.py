"""The app and its panels. Each shows in a notebook cell, alone or sharing games with another."""

from cowsbulls.ui.app import App
from cowsbulls.ui.panels.compare import ComparePanel
from cowsbulls.ui.panels.data import DataPanel
from cowsbulls.ui.panels.game import GamePanel
from cowsbulls.ui.panels.solver import SolverPanel
from cowsbulls.ui.tree import TreePanel

__all__ = ["App", "ComparePanel", "DataPanel", "GamePanel", "SolverPanel", "TreePanel"]
