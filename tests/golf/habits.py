from games.engine.habits import Habits

HABITS = Habits()
