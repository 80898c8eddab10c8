# The chart's values for the brokers of kafka.yaml. Strimzi makes both Secrets.
kafka:
  bootstrapServers: kafka-kafka-bootstrap:9093
  options:
    security.protocol: SASL_SSL
    sasl.mechanism: SCRAM-SHA-512
    ssl.truststore.type: PEM
    ssl.truststore.location: /etc/manto/kafka/kafka-cluster-ca-cert/ca.crt
  secretOptions:
    sasl.jaas.config: {name: manto-kafka-user, key: sasl.jaas.config}
  mountedSecrets: [kafka-cluster-ca-cert]

networkPolicy:
  brokers:
    - podSelector:
        matchLabels: {strimzi.io/cluster: kafka}
