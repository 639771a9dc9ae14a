# PostgreSQL with three extensions, Patroni, pgBackRest, PgBouncer and postgres-exporter. The operator supplies the command
# and every script.
ARG BASE=debian:13-slim
FROM ${BASE}

ARG PG_MAJOR=17
# LLVM would be a third of the image. Without it Postgres runs every query uncompiled, as with jit=off.
ARG JIT=false
# More Debian packages, separated by spaces, such as postgresql-17-postgis-3.
ARG PACKAGES=

# Patroni's package insists on one DCS client though Kubernetes needs none; pysyncobj is the smallest.
# initdb needs a name for its user, and libnss-unknown gives one to any ID that a platform assigns.
RUN set -eu; \
    export DEBIAN_FRONTEND=noninteractive; \
    apt-get update; \
    apt-get install -y --no-install-recommends passwd; \
    groupadd --gid 999 postgres; \
    useradd --uid 999 --gid 999 --home-dir /var/lib/postgresql --shell /bin/bash postgres; \
    if [ "$JIT" != true ]; then \
      printf 'path-exclude=%s\n' '/usr/lib/*/libLLVM*' '/usr/lib/llvm-*' '/usr/lib/*/libz3.*' \
        '/usr/lib/postgresql/*/lib/bitcode*' '/usr/lib/postgresql/*/lib/llvmjit*' >/etc/dpkg/dpkg.cfg.d/no-jit; \
    fi; \
    apt-get install -y --no-install-recommends ca-certificates locales postgresql-common tini tzdata-legacy; \
    echo 'create_main_cluster = false' >>/etc/postgresql-common/createcluster.conf; \
    echo 'en_US.UTF-8 UTF-8' >/etc/locale.gen; \
    locale-gen; \
    apt-cache pkgnames | grep -qx "postgresql-$PG_MAJOR" || /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y; \
    apt-get install -y --no-install-recommends "postgresql-$PG_MAJOR" patroni python3-pysyncobj pgbackrest \
      pgbouncer prometheus-postgres-exporter libnss-unknown \
      "postgresql-$PG_MAJOR-pgvector" "postgresql-$PG_MAJOR-cron" "postgresql-$PG_MAJOR-pgaudit" $PACKAGES; \
    if [ "$JIT" = true ] && [ "$PG_MAJOR" -ge 18 ]; then \
      apt-get install -y --no-install-recommends "postgresql-$PG_MAJOR-jit"; \
    fi; \
    apt-get clean; \
    find /etc/ssl/certs -lname ssl-cert-snakeoil.pem -delete; \
    rm -rf /etc/ssl/*/ssl-cert-snakeoil.* /var/lib/apt/lists/* /var/cache/debconf/*-old /var/log/apt/* \
      /usr/share/postgresql/*/man

ENV PATH=/usr/lib/postgresql/${PG_MAJOR}/bin:/usr/local/bin:/usr/sbin:/usr/bin \
    LANG=C.UTF-8
USER 999
