# The chart puts monitoring.rules.docsUrl before each runbook_url.
# Series are aggregated so that an alert outlasts a change of the operator's pod.
groups:
  - name: hugepg-clusters
    rules:
      - alert: HugepgNoPrimary
        expr: |-
          max by (namespace, postgres_cluster) (hugepg_cluster_writable) == 0
          and max by (namespace, postgres_cluster) (hugepg_cluster_instances) > 0
          unless max by (namespace, postgres_cluster) (hugepg_cluster_standby) == 1
          unless max by (namespace, postgres_cluster) (hugepg_cluster_paused) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} has no primary that takes writes."
          runbook_url: monitoring.md#hugepgnoprimary
      - alert: HugepgClusterNotReady
        expr: |-
          max by (namespace, postgres_cluster) (hugepg_cluster_ready) == 0
          unless max by (namespace, postgres_cluster) (hugepg_cluster_paused) == 1
          unless max by (namespace, postgres_cluster) (hugepg_cluster_state{reason="Importing"}) == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} has not been Ready for 30 minutes."
          runbook_url: monitoring.md#hugepgclusternotready
      - alert: HugepgClusterStalled
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_stalled) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} needs a change of its spec."
          runbook_url: monitoring.md#hugepgclusterstalled
      - alert: HugepgRolloutBlocked
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_rollout_blocked) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} keeps its old pods, as the new ones do not fit or did not work."
          runbook_url: monitoring.md#hugepgrolloutblocked
      - alert: HugepgOffHugePages
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_instances_off_huge_pages{policy!="Disabled"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} has {{ $value }} of its instances on base pages."
          runbook_url: monitoring.md#hugepgoffhugepages
      - alert: HugepgPreemptionExposed
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_instances_exposed) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} has {{ $value }} of its instances exposed to the preemption regression."
          runbook_url: monitoring.md#hugepgpreemptionexposed
      - alert: HugepgFailover
        expr: |-
          max by (namespace, postgres_cluster) (hugepg_cluster_failovers_total)
          > min by (namespace, postgres_cluster) (min_over_time(hugepg_cluster_failovers_total[30m]))
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} has changed its primary unplanned."
          runbook_url: monitoring.md#hugepgfailover
      - alert: HugepgNotRedundant
        expr: |-
          max by (namespace, postgres_cluster) (hugepg_cluster_redundant{durability!="Asynchronous"}) == 0
          and max by (namespace, postgres_cluster) (hugepg_cluster_instances) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.postgres_cluster }} has no replica that confirms its commits."
          runbook_url: monitoring.md#hugepgnotredundant
      - alert: HugepgSlotLagging
        expr: max by (namespace, postgres_cluster, slot) (hugepg_cluster_slot_cap_ratio) > 0.5 < 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "The slot {{ $labels.slot }} of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} has used {{ $value | humanizePercentage }} of the WAL that it may hold."
          runbook_url: monitoring.md#hugepgslotlagging
      - alert: HugepgSlotUnhealthy
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_slots_healthy) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "A replication slot of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} is lost, lags, or is missing on a replica."
          runbook_url: monitoring.md#hugepgslotunhealthy
      - alert: HugepgImportHoldsWal
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_import_retained_bytes) > 10 * 2^30
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The source of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} keeps {{ $value | humanize1024 }}B of WAL for its import."
          runbook_url: monitoring.md#hugepgimportholdswal
      - alert: HugepgBackupUnhealthy
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_backup_healthy) == 0
        for: 30m
        labels: {severity: critical}
        annotations:
          summary: "Backups or WAL archiving of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} are failing."
          runbook_url: monitoring.md#hugepgbackupunhealthy
      - alert: HugepgBackupTooOld
        expr: |-
          time() - max by (namespace, postgres_cluster) (hugepg_cluster_last_backup_timestamp_seconds) > 8 * 86400
          unless max by (namespace, postgres_cluster) (hugepg_cluster_paused) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The newest backup of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} is {{ $value | humanizeDuration }} old."
          runbook_url: monitoring.md#hugepgbackuptooold
      - alert: HugepgRestoreUnproven
        expr: |-
          max by (namespace, postgres_cluster) (hugepg_cluster_restore_proven) == 0
          or max by (namespace, postgres_cluster) (hugepg_cluster_drill_no_room) == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The restore drill of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} failed, is overdue, or finds no room."
          runbook_url: monitoring.md#hugepgrestoreunproven
      - alert: HugepgStandbyLagging
        expr: max by (namespace, postgres_cluster) (hugepg_cluster_standby_lag_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The standby {{ $labels.namespace }}/{{ $labels.postgres_cluster }} is {{ $value | humanizeDuration }} behind its source."
          runbook_url: monitoring.md#hugepgstandbylagging
  - name: hugepg-instances
    rules:
      - alert: HugepgReplicaLagging
        expr: max by (namespace, postgres_cluster, pod) (pg_replication_lag_seconds{job="hugepg-postgres"}) > 300
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.pod }} replays {{ $value | humanizeDuration }} behind its primary."
          runbook_url: monitoring.md#hugepgreplicalagging
      - alert: HugepgInstanceNotScraped
        expr: |-
          max by (namespace, postgres_cluster, pod) (up{job="hugepg-postgres"}) == 0
          or max by (namespace, postgres_cluster, pod) (pg_up{job="hugepg-postgres"}) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.pod }} gives no Postgres metrics."
          runbook_url: monitoring.md#hugepginstancenotscraped
      - alert: HugepgPoolerClientsWaiting
        expr: max by (namespace, postgres_cluster, database, user) (hugepg_pooler_longest_wait_seconds) > 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Clients of {{ $labels.namespace }}/{{ $labels.postgres_cluster }} wait {{ $value | humanizeDuration }} for a connection to {{ $labels.database }} as {{ $labels.user }}."
          runbook_url: monitoring.md#hugepgpoolerclientswaiting
  - name: hugepg-operator
    rules:
      - alert: HugepgPoolPagesUnusable
        expr: max by (pool, page_size) (hugepg_pool_nodes_excluded) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "In pool {{ $labels.pool }}, {{ $value }} of the nodes advertise {{ $labels.page_size }} pages that are gone or held."
          runbook_url: monitoring.md#hugepgpoolpagesunusable
      - alert: HugepgPagePoolStuck
        expr: max by (hugepagepool) (hugepg_hugepagepool_state{reason!~"Ready|PoolGrowing|PoolShrinking"}) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The HugePagePool {{ $labels.hugepagepool }} cannot give its nodes their pages."
          runbook_url: monitoring.md#hugepgpagepoolstuck
      - alert: HugepgReconcileFailing
        expr: sum by (controller_name) (rate(hugepg_reconcile_failures_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Passes of {{ $labels.controller_name }} keep failing."
          runbook_url: monitoring.md#hugepgreconcilefailing
      - alert: HugepgOperatorDown
        expr: absent(hugepg_leader == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No hugepg operator leads, or none is scraped. The alerts on clusters are silent meanwhile."
          runbook_url: monitoring.md#hugepgoperatordown
