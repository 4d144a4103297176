"""The app and its panels. Each shows in a notebook cell, alone or sharing games with another."""

from cowsbulls.ui.app import App
from cowsbulls.ui.compare import ComparePanel
from cowsbulls.ui.data import DataPanel
from cowsbulls.ui.game import GamePanel
from cowsbulls.ui.solver import SolverPanel

__all__ = ["App", "ComparePanel", "DataPanel", "GamePanel", "SolverPanel"]
