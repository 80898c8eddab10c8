groups:
  - name: manto
    rules:
      - alert: MantoProcessDown
        expr: up{job="manto"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      - alert: MantoShardHasNoReplica
        # The look back keeps a shard in view once all the processes that reported it are gone.
        expr: |
          max by (namespace, shard) (max_over_time(manto_shard_up[1h]))
            unless max by (namespace, shard) (manto_shard_up) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No replica of shard {{ $labels.shard }} is serving"

      - alert: MantoShardLostAReplica
        expr: |
          sum by (namespace, shard) (manto_shard_up)
            < quantile_over_time(0.5, (sum by (namespace, shard) (manto_shard_up))[6h:5m])
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Shard {{ $labels.shard }} has fewer replicas serving than it usually has"

      - alert: MantoReplicaLags
        expr: manto_shard_lag_seconds > 5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Shard {{ $labels.shard }} on {{ $labels.instance }} is {{ $value | humanizeDuration }} behind its log"

      - alert: MantoDeliveryLags
        expr: max by (namespace, shard, feed) (manto_shard_outbox) > 10000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} changes of shard {{ $labels.shard }} wait for delivery ({{ $labels.feed }})"

      - alert: MantoSlowRequests
        expr: |
          histogram_quantile(0.99,
            sum by (namespace, kind, le) (rate(manto_request_seconds_bucket{kind=~"read|write"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One {{ $labels.kind }} in a hundred takes {{ $value | humanizeDuration }} or more"

      - alert: MantoRequestsFail
        # Only what the server is to blame for.
        expr: |
          sum by (namespace) (rate(manto_requests_total{outcome=~"unavailable|read_timeout|read_failure|write_timeout|internal"}[5m]))
            / sum by (namespace) (rate(manto_requests_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests fail"

      - alert: MantoShedsRequests
        expr: sum by (namespace) (rate(manto_requests_total{outcome="overloaded"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanize }} requests a second are refused as overload"

      - alert: MantoDiskNearlyFull
        expr: manto_disk_free_bytes / manto_disk_size_bytes < 0.15
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has {{ $value | humanizePercentage }} of its disk left"

      - alert: MantoDiskFillsSoon
        expr: manto_disk_free_bytes / manto_disk_size_bytes < 0.4 and predict_linear(manto_disk_free_bytes[6h], 6 * 3600) < 0
        for: 30m
        labels: {severity: critical}
        annotations:
          summary: "The disk of {{ $labels.instance }} will be full within six hours"
