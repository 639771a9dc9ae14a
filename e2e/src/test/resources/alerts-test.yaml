# promtool test rules e2e/src/test/resources/alerts-test.yaml
# A query of ALERTS lists all that fire, so each case also shows that the others keep quiet.
rule_files: [../../../../helm/hugepg/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: an outage fires, but not a short one, a hibernation or a cluster with no instance yet
    interval: 1m
    input_series:
      - &leader {series: hugepg_leader, values: 1+0x60}
      - {series: 'hugepg_cluster_writable{postgres_cluster="down"}', values: 0+0x60}
      - {series: 'hugepg_cluster_instances{postgres_cluster="down"}', values: 2+0x60}
      - {series: 'hugepg_cluster_ready{postgres_cluster="down"}', values: 0+0x60}
      - {series: 'hugepg_cluster_paused{postgres_cluster="down"}', values: 0+0x60}
      - {series: 'hugepg_cluster_writable{postgres_cluster="brief"}', values: 1 1 1 1 1 0 1+0x54}
      - {series: 'hugepg_cluster_instances{postgres_cluster="brief"}', values: 2+0x60}
      - {series: 'hugepg_cluster_writable{postgres_cluster="asleep"}', values: 0+0x60}
      - {series: 'hugepg_cluster_instances{postgres_cluster="asleep"}', values: 2+0x60}
      - {series: 'hugepg_cluster_ready{postgres_cluster="asleep"}', values: 0+0x60}
      - {series: 'hugepg_cluster_paused{postgres_cluster="asleep"}', values: 1+0x60}
      - {series: 'hugepg_cluster_writable{postgres_cluster="new"}', values: 0+0x60}
      - {series: 'hugepg_cluster_instances{postgres_cluster="new"}', values: 0+0x60}
    promql_expr_test:
      - expr: &firing count by (alertname, postgres_cluster, pool) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples:
          - {labels: '{alertname="HugepgNoPrimary", postgres_cluster="down"}', value: 1}
      - expr: *firing
        eval_time: 31m
        exp_samples:
          - {labels: '{alertname="HugepgNoPrimary", postgres_cluster="down"}', value: 1}
          - {labels: '{alertname="HugepgClusterNotReady", postgres_cluster="down"}', value: 1}

  - name: base pages fire unless they were asked for
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_instances_off_huge_pages{namespace="team", postgres_cluster="fell", policy="Preferred"}', values: 2+0x20}
      - {series: 'hugepg_cluster_instances_off_huge_pages{postgres_cluster="plain", policy="Disabled"}', values: 1+0x20}
      - {series: 'hugepg_cluster_instances_off_huge_pages{postgres_cluster="fine", policy="Required"}', values: 0+0x20}
      - {series: 'hugepg_cluster_instances_exposed{postgres_cluster="plain"}', values: 1+0x20}
      - {series: 'hugepg_cluster_instances_exposed{postgres_cluster="fine"}', values: 0+0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 11m
        exp_samples:
          - {labels: '{alertname="HugepgOffHugePages", postgres_cluster="fell"}', value: 1}
          - {labels: '{alertname="HugepgPreemptionExposed", postgres_cluster="plain"}', value: 1}
    alert_rule_test:
      - alertname: HugepgOffHugePages
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: team, postgres_cluster: fell}
            exp_annotations:
              summary: team/fell has 2 of its instances on base pages.
              runbook_url: monitoring.md#hugepgoffhugepages

  - name: a wait outlasts a change of the operator's pod
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_rollout_blocked{postgres_cluster="big", pod="old"}', values: 1+0x5 stale}
      - {series: 'hugepg_cluster_rollout_blocked{postgres_cluster="big", pod="new"}', values: _x6 1+0x10}
      - {series: 'hugepg_cluster_rollout_blocked{postgres_cluster="fine"}', values: 0+0x20}
      - {series: 'hugepg_cluster_stalled{postgres_cluster="typo"}', values: 1+0x20}
      - {series: 'hugepg_cluster_stalled{postgres_cluster="fine"}', values: 0+0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 11m
        exp_samples:
          - {labels: '{alertname="HugepgRolloutBlocked", postgres_cluster="big"}', value: 1}
          - {labels: '{alertname="HugepgClusterStalled", postgres_cluster="typo"}', value: 1}

  - name: a failover that took the operator with it fires for half an hour; old ones and switchovers do not
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_failovers_total{postgres_cluster="hit", pod="old"}', values: 3+0x5 stale}
      - {series: 'hugepg_cluster_failovers_total{postgres_cluster="hit", pod="new"}', values: _x8 4+0x50}
      - {series: 'hugepg_cluster_failovers_total{postgres_cluster="calm", pod="new"}', values: _x8 7+0x50}
      - {series: 'hugepg_cluster_switchovers_total{postgres_cluster="calm", pod="new"}', values: _x8 0+1x50}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="HugepgFailover", postgres_cluster="hit"}', value: 1}
      - {expr: *firing, eval_time: 40m, exp_samples: []}

  - name: backups that fail or are over eight days old
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_backup_healthy{postgres_cluster="failing"}', values: 0+0x60}
      - {series: 'hugepg_cluster_backup_healthy{postgres_cluster="weekly"}', values: 1+0x60}
      # The test's clock starts at 0.
      - {series: 'hugepg_cluster_last_backup_timestamp_seconds{postgres_cluster="weekly"}', values: -604800+0x60}
      - {series: 'hugepg_cluster_last_backup_timestamp_seconds{postgres_cluster="old"}', values: -700000+0x60}
      - {series: 'hugepg_cluster_last_backup_timestamp_seconds{postgres_cluster="asleep"}', values: -700000+0x60}
      - {series: 'hugepg_cluster_paused{postgres_cluster="asleep"}', values: 1+0x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 31m
        exp_samples:
          - {labels: '{alertname="HugepgBackupUnhealthy", postgres_cluster="failing"}', value: 1}
          - {labels: '{alertname="HugepgBackupTooOld", postgres_cluster="old"}', value: 1}

  - name: our instances that lag or give no metrics, and nobody else's
    interval: 1m
    input_series:
      - *leader
      - {series: 'pg_replication_lag_seconds{job="hugepg-postgres", postgres_cluster="slow"}', values: 400+60x20}
      - {series: 'pg_replication_lag_seconds{job="hugepg-postgres", postgres_cluster="fine"}', values: 2+0x20}
      - {series: 'pg_replication_lag_seconds{job="other"}', values: 400+0x20}
      - {series: 'up{job="hugepg-postgres", postgres_cluster="closed"}', values: 0+0x20}
      - {series: 'up{job="hugepg-postgres", postgres_cluster="stopped"}', values: 1+0x20}
      - {series: 'pg_up{job="hugepg-postgres", postgres_cluster="stopped"}', values: 0+0x20}
      - {series: 'up{job="other"}', values: 0+0x20}
    promql_expr_test:
      - expr: *firing
        eval_time: 16m
        exp_samples:
          - {labels: '{alertname="HugepgReplicaLagging", postgres_cluster="slow"}', value: 1}
          - {labels: '{alertname="HugepgInstanceNotScraped", postgres_cluster="closed"}', value: 1}
          - {labels: '{alertname="HugepgInstanceNotScraped", postgres_cluster="stopped"}', value: 1}

  - name: a pool with lost pages, passes that keep failing, and a standby with no leader
    interval: 1m
    input_series:
      - {series: hugepg_leader, values: 0+0x20}
      - {series: 'hugepg_pool_nodes_excluded{pool="db", page_size="2Mi"}', values: 1+0x20}
      - {series: 'hugepg_pool_nodes_excluded{pool="fine", page_size="2Mi"}', values: 0+0x20}
      - {series: 'hugepg_reconcile_failures_total{controller_name="postgrescluster"}', values: 0+3x20}
      - {series: 'hugepg_reconcile_failures_total{controller_name="hugepagebenchmark"}', values: 0 1+0x19}
    promql_expr_test:
      - expr: *firing
        eval_time: 18m
        exp_samples:
          - {labels: '{alertname="HugepgPoolPagesUnusable", pool="db"}', value: 1}
          - {labels: '{alertname="HugepgReconcileFailing"}', value: 1}
          - {labels: '{alertname="HugepgOperatorDown"}', value: 1}
  - name: a lone copy fires only where replicas are meant to be synchronous, and a slot fires before it is lost
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_redundant{postgres_cluster="alone", durability="Synchronous"}', values: 0+0x60}
      - {series: 'hugepg_cluster_instances{postgres_cluster="alone"}', values: 2+0x60}
      - {series: 'hugepg_cluster_redundant{postgres_cluster="single", durability="Synchronous"}', values: 0+0x60}
      - {series: 'hugepg_cluster_instances{postgres_cluster="single"}', values: 1+0x60}
      - {series: 'hugepg_cluster_redundant{postgres_cluster="async", durability="Asynchronous"}', values: 0+0x60}
      - {series: 'hugepg_cluster_instances{postgres_cluster="async"}', values: 2+0x60}
      - {series: 'hugepg_cluster_slot_cap_ratio{postgres_cluster="lags", slot="feed"}', values: 0.6+0x60}
      - {series: 'hugepg_cluster_slot_cap_ratio{postgres_cluster="reads", slot="feed"}', values: 0.4+0x60}
      - {series: 'hugepg_cluster_slot_cap_ratio{postgres_cluster="lost", slot="feed"}', values: 1+0x60}
      - {series: 'hugepg_cluster_slots_healthy{postgres_cluster="lost"}', values: 0+0x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 16m
        exp_samples:
          - {labels: '{alertname="HugepgNotRedundant", postgres_cluster="alone"}', value: 1}
          - {labels: '{alertname="HugepgSlotLagging", postgres_cluster="lags"}', value: 1}
          - {labels: '{alertname="HugepgSlotUnhealthy", postgres_cluster="lost"}', value: 1}
  - name: an import fires for the WAL that it holds, and not for being unready
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_ready{postgres_cluster="holds"}', values: 0+0x40}
      - {series: 'hugepg_cluster_state{postgres_cluster="holds", reason="Importing"}', values: 1+0x40}
      - {series: 'hugepg_cluster_import_retained_bytes{postgres_cluster="holds"}', values: 2e10+0x40}
      - {series: 'hugepg_cluster_import_retained_bytes{postgres_cluster="follows"}', values: 2e7+0x40}
    promql_expr_test:
      - expr: count by (alertname, postgres_cluster) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - {labels: '{alertname="HugepgImportHoldsWal", postgres_cluster="holds"}', value: 1}
  - name: a failed drill, one with no room and a lagging standby fire, and a standby's lack of a primary does not
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_cluster_restore_proven{postgres_cluster="failed"}', values: 0+0x40}
      - {series: 'hugepg_cluster_restore_proven{postgres_cluster="proven"}', values: 1+0x40}
      - {series: 'hugepg_cluster_drill_no_room{postgres_cluster="proven"}', values: 0+0x40}
      - {series: 'hugepg_cluster_drill_no_room{postgres_cluster="full"}', values: 1+0x40}
      - {series: 'hugepg_cluster_standby_lag_seconds{postgres_cluster="behind"}', values: 0+60x40}
      - {series: 'hugepg_cluster_standby_lag_seconds{postgres_cluster="follows"}', values: 5+0x40}
      - {series: 'hugepg_cluster_standby{postgres_cluster="follows"}', values: 1+0x40}
      - {series: 'hugepg_cluster_writable{postgres_cluster="follows"}', values: 0+0x40}
      - {series: 'hugepg_cluster_instances{postgres_cluster="follows"}', values: 1+0x40}
    promql_expr_test:
      - expr: count by (alertname, postgres_cluster) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - {labels: '{alertname="HugepgRestoreUnproven", postgres_cluster="failed"}', value: 1}
          - {labels: '{alertname="HugepgRestoreUnproven", postgres_cluster="full"}', value: 1}
          - {labels: '{alertname="HugepgStandbyLagging", postgres_cluster="behind"}', value: 1}
  - name: a pool that is held up fires, and one that grows does not
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_hugepagepool_state{hugepagepool="halted", reason="PoolHalted"}', values: 1+0x20}
      - {series: 'hugepg_hugepagepool_state{hugepagepool="busy", reason="PoolGrowing"}', values: 1+0x20}
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 11m
        exp_samples:
          - labels: 'ALERTS{alertname="HugepgPagePoolStuck", alertstate="firing", hugepagepool="halted", severity="warning"}'
            value: 1
  - name: clients that keep waiting at the pooler fire, and those of a switchover do not
    interval: 1m
    input_series:
      - *leader
      - {series: 'hugepg_pooler_longest_wait_seconds{postgres_cluster="starved", database="app"}', values: 4+0x10}
      - {series: 'hugepg_pooler_longest_wait_seconds{postgres_cluster="switched", database="app"}', values: 0 0 0 4 0+0x6}
      - {series: 'hugepg_pooler_longest_wait_seconds{postgres_cluster="busy", database="app"}', values: 0.05+0x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="HugepgPoolerClientsWaiting", postgres_cluster="starved"}', value: 1}
