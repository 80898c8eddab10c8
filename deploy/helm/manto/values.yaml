image:
  # Build it from deploy/Dockerfile, and push it to a registry of yours.
  repository: manto
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Manto starts only on brokers with TLS and a login. These values fit ../strimzi/kafka.yaml, whose operator makes both
# Secrets. For another Kafka, replace them, and set a property that you do not need to null.
kafka:
  bootstrapServers: kafka-kafka-bootstrap:9093
  # Properties of every Kafka client. With replication.factor, no pod makes the topics until that many brokers are up.
  options:
    replication.factor: 3
    # Or SSL, with a client certificate in ssl.keystore.location.
    security.protocol: SASL_SSL
    sasl.mechanism: SCRAM-SHA-512
    ssl.truststore.type: PEM
    ssl.truststore.location: /etc/manto/kafka/kafka-cluster-ca-cert/ca.crt
  # Properties whose values are in Secrets.
  secretOptions:
    sasl.jaas.config: {name: manto-kafka-user, key: sasl.jaas.config}
  # Secrets to mount, each at /etc/manto/kafka/NAME.
  mountedSecrets: [kafka-cluster-ca-cert]

# Fixed when the database is made.
shards: 16
# Copies of each shard, on different storage nodes.
replicas: 2
# Whether a broker puts each write on disk before acknowledging it. Fixed when the database is made.
fsync: true

# Each names a Secret of yours. One that is left empty is generated at the first install, and kept ever after.
secrets:
  # With the key `password`, for the role admin.
  admin: ""
  # With tls.crt, tls.key and ca.crt: what the gateways show to clients.
  tls: ""
  # With the same keys: what the services show to each other. It must have the DNS name manto-cluster.
  clusterTls: ""
  # More DNS names for a generated `tls`, beside those of the Service.
  hosts: []

# For the pods of every role. A role may override any of these.
pods:
  javaOptions: -XX:MaxRAMPercentage=70
  # More environment variables, such as MANTO_WRITE_BUFFER_KB.
  env: {}
  annotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}

roles:
  gateway:
    count: 2
    resources:
      requests: {cpu: "1", memory: 2Gi}
      limits: {memory: 2Gi}
  storage:
    count: 3
    # The rest is page cache, which the mapped runs are read through.
    javaOptions: -XX:MaxRAMPercentage=40
    resources:
      requests: {cpu: "2", memory: 8Gi}
      limits: {memory: 8Gi}
  ingest:
    count: 2
  index:
    count: 2
  view:
    count: 2

# One for each storage node. It must be a local or block volume: LMDB does not work on a network file system.
volume:
  size: 100Gi
  storageClassName: ""

service:
  type: ClusterIP
  annotations: {}

networkPolicy:
  enabled: true
  # Who may reach the gateways. By default, the pods of this namespace.
  clients:
    - podSelector: {}
  # Who may reach the HTTP port of every pod.
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Where the brokers are. If any is given, the pods may call only these, each other and DNS.
  brokers: []

monitoring:
  # A PodMonitor and a PrometheusRule, which need the Prometheus Operator.
  prometheusOperator: false
  # A ConfigMap that Grafana's sidecar loads.
  dashboard: false
  labels: {}
