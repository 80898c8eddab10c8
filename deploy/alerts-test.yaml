# For `promtool test rules`: each case has a series that must fire and one that must not.
rule_files: [helm/manto/monitoring/alerts.yaml]
tests:
  - name: shards
    interval: 1m
    input_series:
      - {series: 'manto_shard_up{shard="0",instance="a"}', values: 1+0x90}
      - {series: 'manto_shard_up{shard="0",instance="b"}', values: 1+0x60 stale}
      - {series: 'manto_shard_up{shard="1",instance="b"}', values: 1+0x60 stale}
      - {series: 'manto_shard_up{shard="2",instance="a"}', values: 1+0x90}
    alert_rule_test:
      - alertname: MantoShardHasNoReplica
        eval_time: 65m
        exp_alerts:
          - exp_labels: {severity: critical, shard: "1"}
            exp_annotations: {summary: No replica of shard 1 is serving}
      - alertname: MantoShardLostAReplica
        eval_time: 75m
        exp_alerts:
          - exp_labels: {severity: warning, shard: "0"}
            exp_annotations: {summary: Shard 0 has fewer replicas serving than it usually has}

  - name: errors
    interval: 1m
    input_series:
      - {series: 'manto_requests_total{namespace="sick",outcome="ok"}', values: 0+900x20}
      - {series: 'manto_requests_total{namespace="sick",outcome="read_timeout"}', values: 0+100x20}
      - {series: 'manto_requests_total{namespace="careless",outcome="ok"}', values: 0+900x20}
      - {series: 'manto_requests_total{namespace="careless",outcome="syntax"}', values: 0+100x20}
    alert_rule_test:
      - alertname: MantoRequestsFail
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: sick}
            exp_annotations: {summary: 10% of requests fail}

  - name: latency
    interval: 1m
    input_series:
      - {series: 'manto_request_seconds_bucket{kind="read",le="0.5"}', values: 0+0x20}
      - {series: 'manto_request_seconds_bucket{kind="read",le="1.0"}', values: 0+100x20}
      - {series: 'manto_request_seconds_bucket{kind="read",le="+Inf"}', values: 0+100x20}
      - {series: 'manto_request_seconds_bucket{kind="write",le="0.5"}', values: 0+100x20}
      - {series: 'manto_request_seconds_bucket{kind="write",le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - alertname: MantoSlowRequests
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, kind: read}
            exp_annotations: {summary: One read in a hundred takes 995ms or more}
