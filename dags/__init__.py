"""Airflow DAGs. They order the tasks of `broadsheet`, and hold no logic of their own."""
