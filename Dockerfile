FROM python:3.11-slim

# Airflow forks its tasks, and some of them load numpy before Broadsheet can say this.
ENV OPENBLAS_NUM_THREADS=1 PYTHONUNBUFFERED=1

WORKDIR /opt/broadsheet
COPY . .
RUN pip install --no-cache-dir --constraint constraints.txt '.[celery]'

# A named volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 50000 broadsheet \
    && install --directory --owner broadsheet --mode 700 /var/lib/airflow /var/log/airflow
USER broadsheet
WORKDIR /home/broadsheet

# Fetched here, so that no worker has to.
RUN python -c "from pathlib import Path; \
from broadsheet.models import locate_model; from broadsheet.settings import Settings; \
locate_model(Settings().model, Path.cwd())"
