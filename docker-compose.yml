# Postgres, Valkey and Airflow with Celery workers. docs/airflow.md says how to start it.
name: broadsheet

x-airflow: &airflow
  build: .
  # An init process reaps whatever a killed task leaves behind.
  init: true
  restart: unless-stopped
  environment:
    BROADSHEET_HOME: /etc/broadsheet
    BROADSHEET_DATABASE_URL: postgresql://publisher:${NEWS_DATABASE_PASSWORD}@postgres:5432/news
    BROADSHEET_SCHEDULE: ${BROADSHEET_SCHEDULE:-}
    AIRFLOW_HOME: /var/lib/airflow
    AIRFLOW__API__SECRET_KEY: ${AIRFLOW__API__SECRET_KEY:?run python3 -m broadsheet.local_airflow.secret_files}
    AIRFLOW__API_AUTH__JWT_SECRET: ${AIRFLOW__API_AUTH__JWT_SECRET:?run python3 -m broadsheet.local_airflow.secret_files}
    AIRFLOW__CORE__FERNET_KEY: ${AIRFLOW__CORE__FERNET_KEY:?run python3 -m broadsheet.local_airflow.secret_files}
    AIRFLOW__API__HOST: 0.0.0.0 # within the container
    AIRFLOW__API__PORT: "8080"
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__DAGS_FOLDER: /opt/broadsheet/dags
    AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: "False"
    AIRFLOW__CORE__DEFAULT_TASK_RETRY_DELAY: "60"
    AIRFLOW__CORE__HOSTNAME_CALLABLE: socket.gethostname
    AIRFLOW__CORE__LOAD_EXAMPLES: "False"
    AIRFLOW__CORE__MAX_ACTIVE_TASKS_PER_DAG: "32"
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: &metadata postgresql+psycopg://airflow:${AIRFLOW_DATABASE_PASSWORD}@postgres:5432/airflow
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN_ASYNC: *metadata
    AIRFLOW__CELERY__BROKER_URL: redis://:${BROKER_PASSWORD}@broker:6379/0
    AIRFLOW__CELERY__RESULT_BACKEND: db+postgresql+psycopg://airflow:${AIRFLOW_DATABASE_PASSWORD}@postgres:5432/airflow
    AIRFLOW__CELERY__WORKER_CONCURRENCY: "2"
    # The broker hands out again a task that takes longer than this, and a backfill can take days.
    AIRFLOW__CELERY_BROKER_TRANSPORT_OPTIONS__VISIBILITY_TIMEOUT: "2592000"
    AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL: "600"
    AIRFLOW__LOGGING__BASE_LOG_FOLDER: /var/log/airflow
    # After this many seconds of silence, a dead worker's task is tried again.
    AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: "60"
    # Airflow queues 32 tasks however few workers there are, takes one that has waited ten minutes
    # for lost, and fails it the third time. A crawl may hold its slot for an hour, so the last of
    # the 32 can wait for seven, and behind a backfill for days.
    AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT: "28800"
    AIRFLOW__SCHEDULER__NUM_STUCK_IN_QUEUED_RETRIES: "1000"
  volumes:
    - &settings
      type: bind
      source: ./settings
      target: /etc/broadsheet
      read_only: true
      bind: { create_host_path: false }
    - &logs logs:/var/log/airflow
  depends_on: &migrated
    broker: { condition: service_healthy }
    migrate: { condition: service_completed_successfully }
  logging: &logging
    driver: local # which rotates its files

x-checks: &checks
  interval: 30s
  timeout: 30s
  retries: 5
  start_period: 60s

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    # Keepalives free the locks of a machine that has vanished.
    command: [postgres, -c, max_locks_per_transaction=1024, -c, max_connections=200, -c, tcp_keepalives_idle=60, -c, tcp_keepalives_interval=10]
    shm_size: 1gb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run python3 -m broadsheet.local_airflow.secret_files}
    configs:
      - source: databases
        target: /docker-entrypoint-initdb.d/databases.sql
    volumes: [postgres:/var/lib/postgresql]
    ports: ["127.0.0.1:${POSTGRES_PORT:-5432}:5432"]
    logging: *logging
    healthcheck:
      <<: *checks
      # Over TCP, which the server opens only once the databases exist.
      test: [CMD, pg_isready, --host, 127.0.0.1]

  broker:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --requirepass, "${BROKER_PASSWORD:?run python3 -m broadsheet.local_airflow.secret_files}", --appendonly, "yes"]
    volumes: [broker:/data]
    logging: *logging
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "valkey-cli --no-auth-warning --pass ${BROKER_PASSWORD} ping | grep PONG"]

  migrate:
    <<: *airflow
    restart: "no"
    command: [airflow, db, migrate]
    depends_on:
      postgres: { condition: service_healthy }

  api-server:
    <<: *airflow
    command: [airflow, api-server]
    # Its home holds the password that it generates for admin.
    volumes: [*settings, *logs, api-server:/var/lib/airflow]
    ports: ["127.0.0.1:${AIRFLOW_PORT:-8080}:8080"]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://api-server:8080/api/v2/monitor/health')"]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    healthcheck:
      <<: *checks
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler, --skip-serve-logs]
    healthcheck:
      <<: *checks
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  worker:
    <<: *airflow
    command: [airflow, celery, worker, --skip-serve-logs]
    deploy: { replicas: 2 }
    depends_on:
      <<: *migrated
      api-server: { condition: service_healthy }
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, 'celery --app airflow.providers.celery.executors.celery_executor.app inspect ping --timeout 10 --destination "celery@$$HOSTNAME"']

configs:
  databases:
    # Neither role is a superuser. The publisher may create roles for analysts.
    content: |
      CREATE ROLE airflow LOGIN PASSWORD '${AIRFLOW_DATABASE_PASSWORD:?run python3 -m broadsheet.local_airflow.secret_files}';
      CREATE DATABASE airflow OWNER airflow;
      REVOKE CONNECT ON DATABASE airflow FROM PUBLIC;
      CREATE ROLE publisher LOGIN CREATEROLE PASSWORD '${NEWS_DATABASE_PASSWORD:?run python3 -m broadsheet.local_airflow.secret_files}';
      CREATE DATABASE news OWNER publisher;

volumes:
  postgres:
  broker:
  api-server:
  logs:
