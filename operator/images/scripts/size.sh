#!/bin/bash
# Asks Postgres about a configuration, on a throw-away data directory under the current one.
# In: CONFIGURATION, LIBRARIES, HBA and IDENT (files' text), CHECKS (SQL), and REPORT (where the answer goes).
# Out: for each step a line "== NAME STATUS", then what it printed.

step() {
  local name=$1 output
  shift
  output=$("$@" 2>&1)
  printf '== %s %s\n' "$name" "$?"
  cut -c 1-300 <<<"$output"
}

# The command line wins over the user's file, whose values are still checked.
common=(-D data -c huge_pages=off -c lc_messages=C -c log_line_prefix= -c log_error_verbosity=default)

create() {
  initdb --pgdata data --username postgres --auth trust --no-sync --data-checksums --encoding UTF8 --locale C \
    --set huge_pages=off --set shared_buffers=16MB >/dev/null
}

size() {
  # With any certificate, Postgres also checks the ciphers and protocol versions.
  local tls=(-c ssl=off)
  [[ -s tls.crt ]] && tls=(-c ssl_cert_file=../tls.crt -c ssl_ca_file=../tls.crt -c ssl_key_file=../tls.key)
  printf %s "$CONFIGURATION" >data/postgresql.conf &&
    postgres -C shared_memory_size "${common[@]}" "${tls[@]}" -c log_min_messages=error
}

checks() {
  printf %s "$LIBRARIES" >data/postgresql.conf &&
    printf %s "$HBA" >data/pg_hba.conf &&
    printf %s "$IDENT" >data/pg_ident.conf &&
    printf %s "$CHECKS" | postgres --single "${common[@]}" -c ssl=on -c shared_buffers=16MB -c fsync=off \
      -c log_min_messages=error -c log_checkpoints=off postgres >/dev/null
}

report() {
  step patroni patroni --version >patroni-report &
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=size -keyout tls.key -out tls.crt \
    &>/dev/null &
  step postgres postgres --version
  step pgbackrest pgbackrest version
  step initdb create
  wait
  cat patroni-report
  step size size
  step checks checks
  step hba cat hba
  step ident cat ident
  step collations cat collations
  step restart cat restart
  step end true
}

umask 077
report >full-report
cat full-report
# The kubelet keeps the last 4096 bytes of a termination message, and the first ones matter most.
head -c 4096 full-report >"$REPORT"
