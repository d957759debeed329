"""The rules of the league as plain Python. Nothing here imports Django or Celery."""
