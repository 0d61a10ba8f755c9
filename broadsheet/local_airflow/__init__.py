"""An Airflow of the home's own, on loopback. It runs in other processes and is never imported."""
